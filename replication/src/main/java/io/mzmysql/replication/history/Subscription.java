package io.mzmysql.replication.history;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.store.Changes;
import io.mzmysql.store.HistoryHold;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.Store;
import io.mzmysql.store.View;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A table's changes, each once and in the order of their versions. It reads them from the store's
 * history on its reader's thread, so the replicator never waits for it, and keeps that history from
 * expiring until it is read. For one thread at a time.
 */
public final class Subscription implements AutoCloseable {
  private static final long MIN_PAUSE_NANOS = 100_000;
  private static final long MAX_PAUSE_NANOS = 5_000_000;

  private final Source source;
  private final Store<MirrorState> store;
  private final HistoryHold hold;
  private final Wait wait;
  private final boolean reportsProgress;
  private final long lastVersion;
  private final TableLayout layout;
  private final Frontier frontier;
  private final Deque<Run> runs = new ArrayDeque<>();
  private View<MirrorState> view;
  private int accessVersion;
  private @Nullable Changes changes;
  private @Nullable RowCursor rows;
  private long version;
  private int diff;

  private Subscription(
      Source source,
      Store<MirrorState> store,
      HistoryHold hold,
      PastState first,
      TableName name,
      SubscribeOptions options,
      Wait wait)
      throws SQLException {
    this.source = source;
    this.store = store;
    this.hold = hold;
    this.wait = wait;
    view = first.view();
    accessVersion = source.accessVersion();
    reportsProgress = options.progress();
    lastVersion = lastVersion(options, first.version());
    MirroredTable table = readable(first.catalog(), name);
    layout = table.knownLayout();
    frontier = new Frontier(table, first.version());
    reportProgress(first.version());
    if (first.version() <= lastVersion) {
      if (options.snapshot()) {
        runs.add(new Run.Contents(first.read(table), first.version(), 1));
      }
      reportProgress(first.version() + 1);
    }
  }

  /** Starts to follow a table. The wait's terms hold for as long as the subscription is read. */
  public static Subscription open(
      Source source, TableName name, SubscribeOptions options, Wait wait) throws SQLException {
    Store<MirrorState> store = source.store();
    HistoryHold hold = store.holdHistory();
    PastState first = null;
    try {
      PointInTime asOf = options.asOf();
      first = asOf == null ? present(source, name, wait) : PastState.pin(source, asOf, wait);
      return new Subscription(source, store, hold, first, name, options, wait);
    } catch (SQLException | RuntimeException e) {
      if (first != null) {
        first.close();
      }
      hold.close();
      throw e;
    }
  }

  private static PastState present(Source source, TableName name, Wait wait) throws SQLException {
    View<MirrorState> view = source.pin(state -> Set.of(name), wait);
    return PastState.of(view, view.version());
  }

  private static long lastVersion(SubscribeOptions options, long first) throws SQLException {
    Long upTo = options.upTo();
    // An old version may be read at a later one that stands for the same state.
    long asked = options.asOf() instanceof PointInTime.Version given ? given.number() : first;
    if (upTo != null && upTo < asked) {
      throw new SQLDataException(
          "UP TO %d lies before the first version, %d. Give an earlier AS OF."
              .formatted(upTo, asked),
          "22023");
    }
    return upTo == null ? Long.MAX_VALUE : upTo == asked ? upTo - 1 : Math.max(first, upTo - 1);
  }

  private static MirroredTable readable(Catalog catalog, TableName name) throws SQLException {
    if (catalog.view(name) != null) {
      throw new SQLNonTransientException(
          "%s is a view. Subscribe to its tables.".formatted(name), "0A000", 1235);
    }
    MirroredTable table = catalog.require(name);
    if (!table.isRunning()) {
      throw new SQLNonTransientException(
          "Cannot read %s: %s".formatted(name, table.error()), "HY000", 1194);
    }
    return table;
  }

  /** The table's columns. */
  public TableLayout layout() {
    return layout;
  }

  /** Waits for the next change or report of progress. False once {@code UP TO} is reached. */
  public boolean next() throws SQLException {
    while (rows == null || !rows.next()) {
      endRun();
      if (runs.isEmpty() && frontier.version() >= lastVersion) {
        return false;
      }
      if (runs.isEmpty()) {
        planMore();
      } else if (start(runs.remove())) {
        return true;
      }
    }
    if (changes != null) {
      version = rows.version();
      diff = rows.isDelete() ? -1 : 1;
    }
    return true;
  }

  /** The change's version; for a report of progress, the least that may still come. */
  public long version() {
    return version;
  }

  /** 1 for a row that is added, -1 for one that is taken away, and 0 for a report of progress. */
  public int diff() {
    return diff;
  }

  /** The run-time value of a column of the changed row. */
  public @Nullable Object value(MirroredColumn column) {
    RowCursor row = requireNonNull(rows);
    return column.codec().get(row.vector(column.position()), row.row(column.position()));
  }

  /** Returns whether the run is a report of progress, which has no rows. */
  private boolean start(Run run) throws SQLException {
    if (run instanceof Run.Contents contents) {
      rows = contents.table().rows(KeyRange.ALL);
      version = contents.version();
      diff = contents.diff();
    } else if (run instanceof Run.Transactions range) {
      changes = store.changes(range.table(), range.after(), range.upTo());
      rows = changes.rows();
    } else if (run instanceof Run.Progress progress) {
      version = progress.version();
      diff = 0;
      return true;
    } else {
      throw ((Run.Failure) run).cause();
    }
    return false;
  }

  private void planMore() throws SQLException {
    hold.moveTo(frontier.version());
    // Whatever is pinned while nothing happens cannot be freed.
    view.close();
    awaitNews();
    accessVersion = source.accessVersion();
    view = source.pin(state -> Set.of(), wait);
    if (!store.equals(source.store())) {
      throw new SQLNonTransientException(
          "The subscription ends after version %d, because the mirror's store failed and was opened again. Subscribe again."
              .formatted(frontier.version()),
          "55000");
    }
    long before = frontier.version();
    runs.addAll(frontier.advance(view, Math.min(view.version(), lastVersion)));
    if (frontier.version() > before) {
      reportProgress(frontier.version() + 1);
    }
  }

  /** Polls, ever more slowly, so that the applier never has to wake anyone. */
  private void awaitNews() throws SQLException {
    long pause = MIN_PAUSE_NANOS;
    wait.checkCancelled("changes");
    while (!source.isClosed()
        && store.version() <= frontier.version()
        && accessVersion == source.accessVersion()
        && store.equals(source.store())) {
      LockSupport.parkNanos(pause);
      pause = Math.min(MAX_PAUSE_NANOS, pause + pause / 4);
      wait.checkCancelled("changes");
    }
    if (source.isClosed()) {
      throw new SQLNonTransientException(
          "The subscription ends, because its source was closed or dropped.", "55000");
    }
  }

  private void reportProgress(long next) {
    if (reportsProgress) {
      runs.add(new Run.Progress(next));
    }
  }

  private void endRun() {
    rows = null;
    if (changes != null) {
      changes.close();
      changes = null;
    }
  }

  @Override
  public void close() {
    endRun();
    view.close();
    hold.close();
  }
}
