package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.mount.Composition;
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
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What AS OF, SUBSCRIBE and mz_verify do, whether they come as SQL or through {@code MzConnection}.
 */
public final class HistoryControl {
  private HistoryControl() {}

  /** Starts a query on an earlier state, whatever state the session's transaction reads. */
  public static Rows query(Session session, PreparedQuery query, PointInTime point, Request request)
      throws SQLException {
    Composition latest = session.sources().latest();
    if (query.describesCatalog(latest.state(), session.context())) {
      throw SqlError.unsupported("AS OF on information_schema");
    }
    Set<TableName> tables = query.tables(latest.state(), session.context());
    if (point instanceof PointInTime.Version
        && IntStream.range(0, latest.states().size()).filter(i -> latest.needs(i, tables)).count()
            > 1) {
      throw SqlError.unsupported(
          "AS OF a version over several sources, since each counts its own. Give a time");
    }
    Pinned pinned =
        Pinned.of(
            latest,
            tables,
            index -> {
              Source source = session.sources().handle(latest.mounts(), index);
              PastState past = PastState.pin(source, point, request.asWait());
              States.warnIfStale(source, request);
              return new Pinned.Part(past.view(), past);
            });
    return pinned.execute(
        query, session.context(), request.arguments(), request.maxRows(), request);
  }

  /** The version that a query would read now. */
  public static long version(Session session, Request request) throws SQLException {
    try (View<MirrorState> view =
        session
            .sources()
            .only()
            .pin(state -> state.catalog().entries().keySet(), request.asWait())) {
      return view.version();
    }
  }

  public static Rows subscribe(
      Session session, TableName name, SubscribeOptions options, Request request)
      throws SQLException {
    Located table =
        options.asOf() == null
            ? session.locate(name, request)
            : locateFormer(session, name, request);
    Subscription subscription =
        Subscription.open(table.source(), table.upstream(), options, request.asWait());
    try {
      States.warnIfStale(table.source(), request);
      var rows =
          new SubscriptionRows(
              subscription, table, options.progress(), session.context().zone(), request.maxRows());
      return new PinnedRows(rows, new Pinned(session.sources().latest()), request);
    } catch (RuntimeException e) {
      subscription.close();
      throw e;
    }
  }

  /** A table of the URL's source has history even when it has since been dropped or renamed. */
  private static Located locateFormer(Session session, TableName name, Request request)
      throws SQLException {
    Composition latest = session.sources().latest();
    return latest.urlSource() != null && latest.state().catalog().table(name) == null
        ? new Located(
            session.sources().handle(latest.mounts(), 0),
            name,
            MirroredTable.named(name, MirroredTable.Role.TABLE),
            null)
        : session.locate(name, request);
  }

  /** Compares a table with MySQL; with null, every table, and then a failed one gives a warning. */
  public static List<Differences> verify(Session session, @Nullable TableName name, Request request)
      throws SQLException {
    Composition caughtUp = caughtUp(session, name, request);
    Catalog catalog = caughtUp.state().catalog();
    List<MirroredTable> tables = name == null ? catalog.tables() : List.of(catalog.require(name));
    List<Differences> found = new ArrayList<>();
    for (int i = 0; i < caughtUp.states().size(); i++) {
      int mount = i;
      Map<TableName, List<TableName>> localNames =
          tables.stream()
              .filter(table -> table.error() == null)
              .map(MirroredTable::name)
              .filter(local -> caughtUp.mountOf(local) == mount)
              .collect(Collectors.groupingBy(caughtUp::upstreamOf));
      if (!localNames.isEmpty()) {
        Source source = session.sources().handle(caughtUp.mounts(), mount);
        for (Differences each : Verification.run(source, localNames.keySet(), request.asWait())) {
          Objects.requireNonNull(localNames.get(each.table()))
              .forEach(local -> found.add(each.named(local)));
        }
      }
    }
    if (name == null) {
      MirrorControl.warnOfFailedTables(session, request);
    } else if (found.isEmpty()) {
      throw Located.unreadable(
          name, session.sources().latest().state().catalog().require(name).error());
    }
    found.sort(Comparator.comparing(Differences::table));
    return found;
  }

  /** The mirror once the source of a table, or with null every source, has caught up. */
  private static Composition caughtUp(Session session, @Nullable TableName name, Request request)
      throws SQLException {
    Composition latest = session.sources().latest();
    Composition caughtUp = latest;
    for (int i = 0; i < latest.states().size(); i++) {
      if (name == null || latest.needs(i, Set.of(name))) {
        try (View<MirrorState> view =
            session.sources().handle(latest.mounts(), i).pinCaughtUp(request.asWait())) {
          caughtUp = caughtUp.with(i, view.state());
        }
      }
    }
    return caughtUp;
  }
}
