package io.mzmysql.jdbc.session;

import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Chooses and pins the state that a session's statement reads. The caller closes the view. */
record States(Source source, Transaction transaction) {

  /** The latest state, by which to tell what a query reads. Only information_schema waits. */
  MirrorState latest(PreparedQuery query, SessionContext context, Request request)
      throws SQLException {
    MirrorState latest = source.state();
    return query.describesCatalog(latest, context) ? described(request) : latest;
  }

  View<MirrorState> forTablesOf(PreparedQuery query, SessionContext context, Request request)
      throws SQLException {
    View<MirrorState> held = transaction.held(source.accessVersion());
    if (held == null) {
      return newest(state -> query.tables(state, context), request);
    }
    for (TableName table : query.tables(held.state(), context)) {
      requireHeld(table, held.state().catalog(), source.state().catalog());
    }
    return held.share();
  }

  /** Gives the transaction its state now, with every table in it. */
  void snapshot(Request request) throws SQLException {
    newest(
            state ->
                state.catalog().tables().stream()
                    .map(MirroredTable::name)
                    .collect(Collectors.toSet()),
            request)
        .close();
  }

  MirrorState described(Request request) throws SQLException {
    MirrorState state = source.describedState(request.asWait());
    warnIfStale(source, request);
    return state;
  }

  private View<MirrorState> newest(Function<MirrorState, Set<TableName>> tables, Request request)
      throws SQLException {
    View<MirrorState> view = source.pin(tables, request.asWait());
    transaction.reads(view, source.accessVersion());
    warnIfStale(source, request);
    return view;
  }

  static void warnIfStale(Source source, Request request) {
    SQLWarning staleness = source.warning();
    if (staleness != null) {
      request.warn(staleness);
    }
  }

  private static void requireHeld(TableName name, Catalog held, Catalog latest) {
    MirroredTable table = held.table(name);
    boolean lacking =
        table != null
            ? table.isCopying()
            : held.view(name) == null && (latest.table(name) != null || latest.view(name) != null);
    if (lacking) {
      throw new SqlError(
          1412,
          "HY000",
          "Table definition has changed, please retry transaction: %s was created or copied after its first read."
              .formatted(name));
    }
  }
}
