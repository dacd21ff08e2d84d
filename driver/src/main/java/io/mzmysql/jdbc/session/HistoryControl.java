package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.replication.history.PastState;
import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.replication.history.Subscription;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.verify.Differences;
import io.mzmysql.replication.verify.Verification;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.QueryResult;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What AS OF, SUBSCRIBE and mz_verify do, whether they come as SQL or through {@code MzConnection}.
 */
public final class HistoryControl {
  private HistoryControl() {}

  /** Starts a query on an earlier state, whatever state the session's transaction reads. */
  public static Rows query(Session session, PreparedQuery query, PointInTime point, Request request)
      throws SQLException {
    if (query.describesCatalog(session.source().state(), session.context())) {
      throw SqlError.unsupported("AS OF on information_schema");
    }
    PastState past = PastState.pin(session.source(), point, request.asWait());
    try {
      States.warnIfStale(session.source(), request);
      QueryResult rows =
          query.execute(past, session.context(), request.arguments(), request.maxRows(), request);
      return new PinnedRows(rows, past.view(), request);
    } catch (RuntimeException e) {
      past.close();
      throw e;
    }
  }

  /** The version that a query would read now. */
  public static long version(Session session, Request request) throws SQLException {
    try (View<MirrorState> view =
        session.source().pin(state -> state.catalog().entries().keySet(), request.asWait())) {
      return view.version();
    }
  }

  public static Rows subscribe(
      Session session, TableName name, SubscribeOptions options, Request request)
      throws SQLException {
    Subscription subscription =
        Subscription.open(session.source(), name, options, request.asWait());
    States.warnIfStale(session.source(), request);
    var rows =
        new SubscriptionRows(
            subscription, name, options.progress(), session.context().zone(), request.maxRows());
    return new PinnedRows(rows, null, request);
  }

  /** Compares a table with MySQL; with null, every table, and then a failed one gives a warning. */
  public static List<Differences> verify(Session session, @Nullable TableName name, Request request)
      throws SQLException {
    Source source = session.source();
    Set<TableName> names;
    try (View<MirrorState> view = source.pinCaughtUp(request.asWait())) {
      Catalog catalog = view.state().catalog();
      List<MirroredTable> tables = name == null ? catalog.tables() : List.of(catalog.require(name));
      names = tables.stream().map(MirroredTable::name).collect(Collectors.toSet());
    }
    List<Differences> found = Verification.run(source, names, request.asWait());
    if (name == null) {
      MirrorControl.warnOfFailedTables(source, request);
    } else if (found.isEmpty()) {
      throw new SqlError(
          1194,
          "HY000",
          "Cannot read %s: %s".formatted(name, source.state().catalog().require(name).error()));
    }
    return found;
  }
}
