package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.mount.Composition;
import io.mzmysql.jdbc.mount.Mount;
import io.mzmysql.jdbc.mount.Mounts;
import io.mzmysql.jdbc.mount.SessionSources;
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
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Chooses and pins the states that a session's statement reads. The caller closes what is pinned.
 */
record States(SessionSources sources, Transaction transaction) {
  /** The latest states, by which to tell what a query reads. Only information_schema waits. */
  Composition latest(PreparedQuery query, SessionContext context, Request request)
      throws SQLException {
    Composition latest = sources.latest();
    return query.describesCatalog(latest.state(), context) ? described(request) : latest;
  }

  Pinned forTablesOf(
      PreparedQuery query, Composition latest, SessionContext context, Request request)
      throws SQLException {
    Set<TableName> tables = query.tables(latest.state(), context);
    if (tables.isEmpty()) {
      // It answers whatever has become of MySQL and the store, and starts no transaction.
      return new Pinned(latest);
    }
    transaction.requireNothingStaged();
    Mounts mounts = latest.mounts();
    return Pinned.of(
        latest,
        tables,
        index -> {
          Mount mount = mounts.list().get(index);
          Function<MirrorState, Set<TableName>> upstream =
              state ->
                  mount.upstreamOf(tables, state.catalog(), () -> query.tables(state, context));
          return new Pinned.Part(pin(sources.handle(mounts, index), upstream, request), null);
        });
  }

  private View<MirrorState> pin(
      Source source, Function<MirrorState, Set<TableName>> tables, Request request)
      throws SQLException {
    View<MirrorState> held = transaction.held(source);
    if (held == null) {
      return newest(source, tables, request);
    }
    for (TableName table : tables.apply(held.state())) {
      requireHeld(table, held.state().catalog(), source.state().catalog());
    }
    return held.share();
  }

  /** Gives the transaction its states now, with every table in them. */
  void snapshot(Request request) throws SQLException {
    for (Source source : sources.all()) {
      newest(
              source,
              state ->
                  state.catalog().tables().stream()
                      .map(MirroredTable::name)
                      .collect(Collectors.toSet()),
              request)
          .close();
    }
  }

  Composition described(Request request) throws SQLException {
    Mounts mounts = sources.shared().mounts();
    List<MirrorState> states = new ArrayList<>();
    for (int i = 0; i < mounts.list().size(); i++) {
      states.add(described(sources.handle(mounts, i), mounts.list().get(i).isUrl(), request));
    }
    return mounts.compose(states);
  }

  /** A declared source that is lost must not hide the tables of the others. */
  private static MirrorState described(Source source, boolean isUrl, Request request)
      throws SQLException {
    try {
      MirrorState state = source.describedState(request.asWait());
      warnIfStale(source, request);
      return state;
    } catch (SQLTransientException e) {
      if (isUrl || e instanceof SQLTimeoutException) {
        throw e;
      }
      request.warn(new SQLWarning(e.getMessage(), "01000"));
      return source.state();
    }
  }

  private View<MirrorState> newest(
      Source source, Function<MirrorState, Set<TableName>> tables, Request request)
      throws SQLException {
    View<MirrorState> view = source.pin(tables, request.asWait());
    transaction.reads(source, view);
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
