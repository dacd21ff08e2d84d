package io.mzmysql.jdbc.meta;

import com.github.benmanes.caffeine.cache.Cache;
import io.mzmysql.jdbc.session.ServerLine;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.scalar.Timestamps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table of MariaDB's information_schema. Its columns differ from MySQL's and between releases, so
 * the server supplies them and the rows, less those about what the mirror leaves out.
 */
final class MariaDbTable implements VirtualTable {
  /** These are shown in the session's zone, although they are of the type DATETIME. */
  private static final Set<String> ZONED =
      Set.of("CREATE_TIME", "UPDATE_TIME", "CHECK_TIME", "CREATED", "LAST_ALTERED");

  private final String name;
  private final VirtualTable own;
  private final NameCase nameCase;
  private volatile @Nullable Fetched fetched;

  /** The mirror's own table serves for sources that are declared in SQL. */
  MariaDbTable(String name, VirtualTable own, NameCase nameCase) {
    this.name = name;
    this.own = own;
    this.nameCase = nameCase;
  }

  @Override
  public VirtualTable seenBy(SessionContext session) {
    if (!ServerLine.of(session).sharesNames()) {
      return own;
    }
    Fetched known = fetched;
    if (known == null) {
      ServerRows shape = ask(" LIMIT 0", session);
      if (shape == null) {
        return StandIn.of(name, own);
      }
      known = new Fetched(shape.columns());
      fetched = known;
    }
    return known;
  }

  @Override
  public List<Column> columns() {
    return own.columns();
  }

  @Override
  public Iterable<@Nullable Object[]> rows(
      MirrorState state, SessionContext session, Set<Integer> read) {
    return own.rows(state, session, read);
  }

  @Override
  public boolean describesCatalog() {
    return true;
  }

  /** Null while the server is away. */
  private @Nullable ServerRows ask(String clause, SessionContext session) {
    String sql = "SELECT * FROM %s.%s%s".formatted(InformationSchema.NAME, name, clause);
    return ServerLine.of(session).ask(connection -> ServerRows.read(connection, sql));
  }

  private final class Fetched implements VirtualTable {
    private final Layout<Map<String, @Nullable String>> layout;
    private final Cache<Object, List<@Nullable Object[]>> recent = InformationSchema.briefCache();

    Fetched(List<ResultColumn> columns) {
      layout = ServerRows.layout(columns);
    }

    @Override
    public List<Column> columns() {
      return layout.virtualColumns();
    }

    @Override
    public Iterable<@Nullable Object[]> rows(
        MirrorState state, SessionContext session, Set<Integer> read) {
      // Routines and their like change with no new catalog.
      Object age = own instanceof ServerTable ? state : state.catalog();
      List<@Nullable Object[]> rows = recent.getIfPresent(age);
      if (rows == null) {
        var shown = new Relations(state.catalog(), nameCase);
        ServerRows answer = ask(within(shown), session);
        if (answer == null) {
          return new StandIn(name, own, columns()).rows(state, session, read);
        }
        rows = layout.rows(answer.about(shown));
        recent.put(age, rows);
      }
      return rows.stream().map(row -> inZone(row, session)).toList();
    }

    /** MariaDB then opens no table of another database. */
    private String within(Relations shown) {
      return columns().stream().anyMatch(column -> column.name().equals("TABLE_SCHEMA"))
          ? shown
              .databases()
              .map(database -> Quote.text(database.name()))
              .collect(Collectors.joining(", ", " WHERE TABLE_SCHEMA IN (", ")"))
          : "";
    }

    private @Nullable Object[] inZone(@Nullable Object[] row, SessionContext session) {
      @Nullable Object[] local = row.clone();
      List<ResultColumn> columns = layout.columns();
      for (int i = 0; i < local.length; i++) {
        if (ZONED.contains(columns.get(i).label())) {
          local[i] = Timestamps.toLocal(row[i], session.zone());
        }
      }
      return local;
    }
  }
}
