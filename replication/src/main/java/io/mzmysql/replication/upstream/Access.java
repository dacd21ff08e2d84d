package io.mzmysql.replication.upstream;

import io.mzmysql.replication.lexer.Quote;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the account may read. The binlog carries every table, so this is asked before anything from
 * it is stored. Answers go by name, and so hold for a table that is already gone again upstream.
 */
public final class Access {
  /** Access denied to a database; to a table. */
  private static final Set<Integer> DENIED = Set.of(1044, 1142);

  /** Unknown database; unknown table. */
  private static final Set<Integer> ABSENT = Set.of(1049, 1146);

  private static final String NO_SUCH_TABLE = "mzmysql_access_probe_7f3a9c1e";

  private Access() {}

  /** Tells by name which of the table's columns the account may read; null if none. */
  public static @Nullable Predicate<String> readableColumns(
      Connection connection, String database, String table) throws SQLException {
    if (readsAllOf(connection, database)) {
      return column -> true;
    }
    Comparator<String> names = nameOrder(connection);
    List<TableGrant> grants =
        tableGrants(connection).stream()
            .filter(grant -> names.compare(grant.database(), database) == 0)
            .filter(grant -> names.compare(grant.table(), table) == 0)
            .toList();
    return grants.isEmpty()
        ? null
        : column -> grants.stream().anyMatch(grant -> grant.covers(column));
  }

  /** The account's grants, with those of its active roles. Any change of access changes them. */
  public static List<String> grants(Connection connection) throws SQLException {
    return Queries.rows(connection, "SHOW GRANTS").stream().map(row -> row.get(0)).toList();
  }

  static boolean readsAnythingIn(Connection connection, String database) throws SQLException {
    if (readsAllOf(connection, database)) {
      return true;
    }
    Comparator<String> names = nameOrder(connection);
    return tableGrants(connection).stream()
        .anyMatch(grant -> names.compare(grant.database(), database) == 0);
  }

  /**
   * MySQL checks privileges before it looks for a table. So asking for one that does not exist has
   * it apply its own rules for wildcards, roles and partial revokes, and takes no lock.
   */
  private static boolean readsAllOf(Connection connection, String database) throws SQLException {
    try {
      Queries.execute(
          connection, "SELECT 1 FROM %s.%s".formatted(Quote.name(database), NO_SUCH_TABLE));
      return false;
    } catch (SQLException e) {
      if (!DENIED.contains(e.getErrorCode()) && !ABSENT.contains(e.getErrorCode())) {
        throw e;
      }
      return ABSENT.contains(e.getErrorCode());
    }
  }

  private static List<TableGrant> tableGrants(Connection connection) throws SQLException {
    return grants(connection).stream().flatMap(line -> TableGrant.parse(line).stream()).toList();
  }

  private static Comparator<String> nameOrder(Connection connection) throws SQLException {
    return Queries.value(connection, "SELECT @@lower_case_table_names").equals("0")
        ? Comparator.naturalOrder()
        : String.CASE_INSENSITIVE_ORDER;
  }
}
