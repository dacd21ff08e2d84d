package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.CopyProgress;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.KeySpan;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Spool;
import io.mzmysql.replication.mirror.TableStatus;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The copies under way, whatever the source of changes: starts them, and ends them as the catalog
 * says. Guarded by the writer.
 */
public final class Jobs implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);

  /** Stands in for MySQL's estimate when a copy resumes. */
  private static final long TYPICAL_ROW_LENGTH = 256;

  private final CopyContext context;
  private final Writer writer;
  private final Draft draft;
  private final Layouts layouts;
  private final Pacing pacing = new Pacing();
  private final Map<TableName, CopyJob> byTable = new HashMap<>();
  private final Set<CopyJob> unpublished = new LinkedHashSet<>();
  private final List<Backlog> unplaced = new ArrayList<>();

  /**
   * Starts nothing yet.
   *
   * @param onFatal hears, on any thread, of a failure that is not one table's
   */
  public Jobs(
      Writer writer,
      Upstream upstream,
      Corrector corrector,
      RateLimit rate,
      Layouts layouts,
      Consumer<Exception> onFatal) {
    this.writer = writer;
    this.layouts = layouts;
    draft = writer.draft();
    context =
        new CopyContext(
            writer,
            upstream,
            corrector,
            new Workers(onFatal),
            new Connections(upstream),
            rate,
            layouts.excludesColumns());
  }

  CopyContext context() {
    return context;
  }

  public Connections connections() {
    return context.connections();
  }

  Pacing pacing() {
    return pacing;
  }

  /** The backlogs whose snapshots are being opened. */
  List<Backlog> unplaced() {
    return unplaced;
  }

  @Nullable Backlog backlog(TableName name) {
    return byTable.get(name) instanceof SnapshotCopy job ? job.backlog() : null;
  }

  /** Starts the copy of a table that is laid out, and returns its new entry. */
  public MirroredTable startRanges(MirroredTable waiting, long averageRowLength) {
    CopyProgress progress =
        requireNonNull(waiting.copy()).inRanges(writer.version(), List.of(KeySpan.ALL));
    MirroredTable table = store(waiting, progress);
    start(new RangeCopy(context, table, averageRowLength, this::onFailure));
    return table;
  }

  void startSnapshot(Set<TableName> names, Consumer<Backlog> replay) {
    Spool spool = Spool.create(writer);
    List<MirroredTable> tables = new ArrayList<>();
    for (TableName name : names) {
      MirroredTable waiting = requireNonNull(draft.table(name));
      tables.add(
          store(
              waiting,
              requireNonNull(waiting.copy()).inSnapshot(writer.version(), spool.storeId())));
    }
    Backlog backlog = new Backlog(names, spool, unplaced);
    start(new SnapshotCopy(context, tables, backlog, replay, this::onFailure));
  }

  /** Takes up the unfinished copies in the store, or starts them over. */
  public void resume(boolean inPlace) {
    for (MirroredTable table : draft.tables(each -> each.isCopying() && each.isStored())) {
      if (table.needsSnapshot() || !inPlace) {
        draft.restart(table, "its copy was cut off");
      } else if (!byTable.containsKey(table.name())) {
        start(new RangeCopy(context, table, TYPICAL_ROW_LENGTH, this::onFailure));
      }
    }
  }

  private MirroredTable store(MirroredTable waiting, CopyProgress progress) {
    MirroredTable table =
        waiting.copying(writer.createTable(waiting.knownLayout().schema(), true), progress);
    draft.put(table);
    return table;
  }

  private void start(CopyJob job) {
    for (MirroredTable table : job.tables) {
      CopyJob outdated = byTable.put(table.name(), job);
      if (outdated != null) {
        end(outdated, false);
      }
    }
    writer.afterCommit(job::start);
  }

  /**
   * Ends the jobs that the catalog gave up, and makes the finished tables readable. Says whether
   * some table has begun to wait.
   */
  public boolean settle() {
    boolean anyWaiting = false;
    for (Set<TableName> names = draft.takeChanged();
        !names.isEmpty();
        names = draft.takeChanged()) {
      for (TableName name : names) {
        MirroredTable table = draft.table(name);
        anyWaiting |= table != null && table.isWaiting();
        CopyJob job = byTable.get(name);
        if (job != null && job.isFinished()) {
          unpublished.add(job);
        }
        if (job != null) {
          endIfGivenUp(job);
        }
      }
      for (CopyJob job : List.copyOf(unpublished)) {
        if (!endIfGivenUp(job) && job.tables.stream().noneMatch(this::awaitsAncestor)) {
          publish(job);
        }
      }
    }
    if (byTable.isEmpty()) {
      context.connections().closeIdle();
      pacing.forgetAllBut(name -> draft.table(name) != null);
    }
    return anyWaiting;
  }

  private boolean endIfGivenUp(CopyJob job) {
    boolean givenUp = !job.tables.stream().allMatch(job::isCurrent);
    if (givenUp) {
      end(job, false);
      currentTables(job).forEach(table -> draft.restart(table, "a table in its snapshot changed"));
    }
    return givenUp;
  }

  /** A cascade through an ancestor that is still being copied would undo the table's copy. */
  private boolean awaitsAncestor(MirroredTable table) {
    return context.corrector().derivesCascades()
        && draft
            .ancestors(table.name())
            .filter(
                ancestor ->
                    ancestor.isCopying()
                        && draft.graph().parents(ancestor.name()).findAny().isPresent())
            .map(ancestor -> byTable.get(ancestor.name()))
            .anyMatch(job -> job == null || !job.isFinished());
  }

  private void publish(CopyJob job) {
    end(job, false);
    for (MirroredTable table : currentTables(job)) {
      long rows = table.history().rowsCopied();
      writer.store().finishLoading(table.storeId());
      draft.put(table.running(table.storeId()).withHistory(table.history().withRows(rows, rows)));
    }
    if (job instanceof SnapshotCopy snapshot) {
      snapshot.replayBacklog();
    }
  }

  private List<MirroredTable> currentTables(CopyJob job) {
    return job.tables.stream()
        .filter(job::isCurrent)
        .map(table -> requireNonNull(draft.table(table.name())))
        .toList();
  }

  private void end(CopyJob job, boolean failed) {
    job.cancel();
    unpublished.remove(job);
    for (MirroredTable table : job.tables) {
      byTable.remove(table.name(), job);
      pacing.copyEnded(table.name(), job.millisSinceStart(), failed);
    }
    if (job instanceof SnapshotCopy snapshot) {
      unplaced.remove(snapshot.backlog());
    }
  }

  /** DDL that has yet to be delivered explains most errors, so it gets its turn first. */
  private void onFailure(CopyJob job, Exception cause) {
    if (job.isCancelled()) {
      return;
    }
    Runnable fail =
        () -> {
          if (!job.isCancelled()) {
            end(job, true);
            currentTables(job).forEach(table -> failAndRetry(table, cause));
          }
        };
    Connections.Work atMark = connection -> context.corrector().atUpperMark(connection, fail);
    context.workers().plan(() -> context.connections().use(atMark));
  }

  /** Fails a table whose definition or rows could not be read, and has it tried again later. */
  public void fail(MirroredTable table, Exception cause) {
    CopyJob job = byTable.get(table.name());
    if (cause instanceof SQLException e && "0A000".equals(e.getSQLState())) {
      draft.put(layouts.refused(table, String.valueOf(cause.getMessage())));
    } else if (job != null) {
      end(job, true);
      failAndRetry(table, cause);
    } else {
      pacing.copyEnded(table.name(), 0, true);
      failAndRetry(table, cause);
    }
  }

  private void failAndRetry(MirroredTable table, Exception cause) {
    MirroredTable failed = table.failed(CopyErrors.describe(cause));
    LOG.warn("Cannot copy {}: {}", table.name(), failed.error());
    draft.put(failed);
    Runnable retry =
        () -> {
          MirroredTable current = draft.table(table.name());
          if (current != null && current.status() == TableStatus.FAILED) {
            draft.restart(current, "its copy failed");
          }
        };
    context
        .workers()
        .later(pacing.millisUntilDue(table.name()), () -> context.corrector().atNextTurn(retry));
  }

  /** Ends the copy's threads. Unlike the other methods, it must not run as the writer. */
  @Override
  public void close() {
    context.workers().stop();
    context.connections().close();
    context.workers().close();
  }
}
