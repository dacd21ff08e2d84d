package io.mzmysql.replication.poll;

import io.mzmysql.replication.apply.Upkeep;
import io.mzmysql.replication.copy.Connections;
import io.mzmysql.replication.copy.Jobs;
import io.mzmysql.replication.copy.RateLimit;
import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.PollPosition;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Store;
import io.mzmysql.store.View;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the mirror up to date from one server, a step at a time. Used by one thread. */
public final class Poller implements AutoCloseable {
  private static final String CAPTURE_CHANGED = "the option capture changed";

  /** How often a poll starts again for new definitions, before it leaves their tables aside. */
  private static final int RESTARTS = 2;

  /** What is read in a poll's snapshot once the mirror holds exactly that. */
  public interface Audit {
    void run(Reader snapshot) throws SQLException;
  }

  /** Runs statements in a snapshot. */
  public interface Reader {
    TextRows rows(String sql) throws SQLException;
  }

  private final Writer writer;
  private final Draft draft;
  private final Upkeep upkeep;
  private final Sessions sessions;
  private final Meter meter;
  private final Failures failures;
  private final Definitions definitions;
  private final Tables tables;
  private final PollCorrector corrector;
  private final Jobs jobs;
  private final Swaps swaps;
  private List<String> grants = List.of();

  /**
   * Takes up the store's state. Nothing else may write to the store until this is closed.
   *
   * @param stopped whether a pause for the rate limit is to end the poll
   * @param askForPoll hears, on any thread, that a copy needs a poll
   * @param onFatal hears that the poller cannot go on
   */
  public Poller(
      Store<MirrorState> store,
      Upstream upstream,
      MirrorSettings settings,
      CatalogWatcher watcher,
      BooleanSupplier stopped,
      Runnable askForPoll,
      Consumer<Exception> onFatal) {
    writer = new Writer(store, settings.selection(), upstream.facts(), watcher, onFatal);
    draft = writer.draft();
    Layouts layouts = new Layouts(settings);
    upkeep = new Upkeep(writer, layouts, upstream);
    RateLimit rate = new RateLimit(settings.copyRowsPerSecond());
    meter = new Meter(rate, stopped);
    corrector = new PollCorrector(writer, meter, askForPoll);
    jobs = new Jobs(writer, upstream, corrector, rate, layouts, onFatal);
    writer.onCatalogChange(jobs::settle);
    sessions = new Sessions(upstream, jobs.connections());
    failures = new Failures(draft, jobs);
    tables = new Tables(writer, upstream, meter);
    definitions = new Definitions(writer, layouts, tables, jobs, corrector, upstream.facts());
    swaps = new Swaps(upstream.facts().isMariaDb());
  }

  /**
   * Applies the options and lists the tables.
   *
   * @param startOverReason null to resume; otherwise why every table is to be copied again
   */
  public void open(Connection connection, @Nullable String startOverReason) throws SQLException {
    Position position = writer.store().state().position();
    if (!(position instanceof PollPosition)) {
      position = new PollPosition(0, Positions.clockMicros(connection));
      writer.chronicle().leapTo(position.commitMicros());
      writer.dropAllPrepared();
    }
    upkeep.applyOptions();
    try (View<MirrorState> view = writer.store().pin()) {
      for (MirroredTable table : draft.tables(MirroredTable::isStored)) {
        if (startOverReason != null || !new Ledger(writer, table).isIn(view)) {
          draft.restart(table, Objects.requireNonNullElse(startOverReason, CAPTURE_CHANGED));
        }
      }
    }
    grants = Access.grants(connection);
    definitions.list(connection);
    writer.commit(position, 0);
    writer.run(upkeep::applyOptionsToHistory);
  }

  /** Has a table copied again. */
  public void reload(TableName name, String reason) {
    writer.run(() -> upkeep.reload(name, reason));
  }

  /** Whether the account's grants are not those of the last listing. */
  public boolean hasOtherGrants() throws SQLException {
    return !Access.grants(sessions.dictionary()).equals(grants);
  }

  /** Has the grants read again, on a new login. */
  public void relist() throws SQLException {
    sessions.close();
    grants = Access.grants(sessions.dictionary());
    writer.begin();
    definitions.list(sessions.dictionary());
    writer.end();
  }

  /** Whether copies are reading rows. */
  public boolean isCopying() {
    return anyTable(MirroredTable::hasUnreadRows);
  }

  /** Whether some copy cannot begin, go on or end without a poll. */
  public boolean copiesNeedPoll() {
    return corrector.needsPoll() || anyTable(MirroredTable::isWaiting);
  }

  /** How often definitions have had to be read, or tables set aside. */
  public long definitionChanges() {
    return definitions.changes();
  }

  private boolean anyTable(Predicate<MirroredTable> test) {
    Catalog catalog = writer.store().state().catalog();
    return !catalog.settled() && catalog.entries().values().stream().anyMatch(test);
  }

  /**
   * Tries to bring the mirror to a snapshot that opens after this call, and says whether it did.
   * Tables that are still being copied stay unreadable.
   */
  public boolean poll(Audit audit) throws SQLException {
    Connection dictionary = sessions.dictionary();
    try {
      sessions.withReader(reader -> poll(reader, dictionary, audit));
      return true;
    } catch (Setback setback) {
      recover(setback, dictionary);
      return false;
    }
  }

  private void poll(Connection reader, Connection dictionary, Audit audit) throws SQLException {
    writer.begin();
    for (int restarts = 0; ; restarts++) {
      corrector.onBegin();
      if (restarts > 0 || definitions.areInDoubt()) {
        refresh(dictionary);
        writer.begin();
      }
      Poll poll =
          new Poll(
              writer, tables, definitions, reader, dictionary, meter, swaps, failures.tables());
      if (poll.run(restarts >= RESTARTS)) {
        finish(poll.snapshot(), reader, audit);
        return;
      }
      poll.snapshot().close();
    }
  }

  /** Reads the definitions that have changed, and ends the writer's turn. */
  private void refresh(Connection dictionary) throws SQLException {
    definitions.refresh(dictionary);
    tables.retain(definitions.stored());
    writer.end();
  }

  private void finish(Snapshot snapshot, Connection reader, Audit audit) throws SQLException {
    failures.forget();
    corrector.onPolled();
    writer.progress(writer.offset());
    try {
      audit.run(snapshot::rows);
    } catch (SQLException e) {
      // It is the audit's to report. The connection may be in the middle of a result.
      Connections.discard(reader);
      return;
    }
    snapshot.close();
  }

  private void recover(Setback setback, Connection dictionary) throws SQLException {
    tables.rollBack();
    // DDL explains most errors.
    if (setback.fault() != null && definitions.outline().holdsFor(setback.table(), dictionary)) {
      failures.count(setback.table(), setback.fault());
      writer.end();
    } else {
      failures.count(setback.table(), null);
      refresh(dictionary);
    }
  }

  /** Waits out what the last poll still owes to the rate limit. */
  public void settle() {
    meter.settle();
  }

  /** The rows fetched so far. */
  public long rows() {
    return meter.fetchedRows();
  }

  /** About their size. */
  public long bytes() {
    return meter.fetchedBytes();
  }

  /** Drops what is not committed. */
  @Override
  public void close() {
    writer.close();
    jobs.close();
    sessions.close();
  }
}
