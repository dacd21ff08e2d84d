package io.mzmysql.replication.schema.dictionary;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.schema.ddl.PrintedTable;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The databases, tables and views that an account sees, over a connection from Upstream. */
public final class Dictionary {
  static final int ACCESS_DENIED = 1142;

  /** Unknown database, unknown table, and "is not a view". */
  private static final Set<Integer> GONE = Set.of(1049, 1146, 1347);

  private static final Set<Integer> DATABASE_UNSEEN = Set.of(1049, 1044);

  /** A table or view in a listing. */
  public record Entry(TableName name, boolean view) {}

  /** MySQL's estimate, which may be old. */
  public record Size(long rows, long averageRowLength) {
    /** After a load the count of rows is updated sooner than their length. */
    private static final long SHORTEST_ROW = 64;

    public long bytes() {
      return rows * Math.max(averageRowLength, SHORTEST_ROW);
    }
  }

  private final Connection connection;
  private final ServerFacts server;
  private final NameCase nameCase;

  public Dictionary(Connection connection, ServerFacts server) {
    this.connection = connection;
    this.server = server;
    this.nameCase = NameCase.of(server.lowerCaseTableNames());
  }

  public List<DatabaseDefinition> databases() throws SQLException {
    return databases("");
  }

  private List<DatabaseDefinition> databases(String condition) throws SQLException {
    List<DatabaseDefinition> databases = new ArrayList<>();
    String sql = "SELECT schema_name, default_collation_name FROM information_schema.schemata";
    for (List<String> row : Queries.rows(connection, sql + condition)) {
      databases.add(new DatabaseDefinition(nameCase.fold(row.get(0)), collation(row.get(1))));
    }
    return databases;
  }

  /** Null if it is gone. */
  public @Nullable DatabaseDefinition database(String name) throws SQLException {
    List<DatabaseDefinition> found = databases(" WHERE schema_name = " + Quote.text(name));
    return found.isEmpty() ? null : found.get(0);
  }

  /** The tables and views of a database; none if it is gone. */
  public List<Entry> tables(String database) throws SQLException {
    try {
      return Queries.rows(connection, "SHOW FULL TABLES FROM " + Quote.name(database)).stream()
          .map(row -> new Entry(nameCase.table(database, row.get(0)), row.get(1).endsWith("VIEW")))
          .toList();
    } catch (SQLException e) {
      if (DATABASE_UNSEEN.contains(e.getErrorCode())) {
        return List.of();
      }
      throw e;
    }
  }

  /** Empty if the account sees no base table of that name. */
  public String engine(TableName name) throws SQLException {
    List<List<String>> rows = about(connection, name, "tables", "engine", "");
    return rows.isEmpty() ? "" : rows.get(0).get(0);
  }

  public Size size(TableName name) throws SQLException {
    List<List<String>> rows = about(connection, name, "tables", "table_rows, avg_row_length", "");
    return rows.isEmpty() || rows.get(0).contains("")
        ? new Size(0, 0)
        : new Size(Long.parseLong(rows.get(0).get(0)), Long.parseLong(rows.get(0).get(1)));
  }

  /** Null if the account sees no base table of that name. */
  public @Nullable TableDefinition table(TableName name) throws SQLException {
    try {
      TableDefinition printed = printed(name);
      return printed == null
          ? null
          : new ExactValues(connection, name, server.isMariaDb()).mend(printed);
    } catch (SQLException e) {
      if (isGone(e)) {
        return null;
      }
      throw e;
    }
  }

  private @Nullable TableDefinition printed(TableName name) throws SQLException {
    List<String> row;
    try {
      row = Queries.row(connection, "SHOW CREATE TABLE " + name.sql());
    } catch (SQLException e) {
      if (e.getErrorCode() == ACCESS_DENIED) {
        return new GrantedColumns(connection, server, name).table();
      }
      throw e;
    }
    boolean isView = row.size() > 2;
    return isView ? null : PrintedTable.parse(name, row.get(1), server);
  }

  /** Null if the account sees no view of that name. */
  public @Nullable ViewDefinition view(TableName name) throws SQLException {
    return Views.read(connection, server, name);
  }

  static boolean isGone(SQLException e) {
    return GONE.contains(e.getErrorCode());
  }

  /** The rows that a table of information_schema has on a table. */
  static List<List<String>> about(
      Connection connection, TableName name, String source, String columns, String order)
      throws SQLException {
    String schema = source.equals("referential_constraints") ? "constraint_schema" : "table_schema";
    return Queries.rows(
        connection,
        "SELECT %s FROM information_schema.%s WHERE %s = ? AND table_name = ?%s"
            .formatted(columns, source, schema, order.isEmpty() ? "" : " ORDER BY " + order),
        name.database(),
        name.table());
  }

  static Collation collation(String name) throws SQLException {
    return Collation.named(name)
        .orElseThrow(
            () -> new SQLNonTransientException("The collation " + name + " is unknown", "0A000"));
  }
}
