package io.mzmysql.replication.poll;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.PollPosition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt to bring every table whose rows have been read to one snapshot. */
final class Poll {
  private static final String NO_SNAPSHOT =
      "its engine has no snapshots, and its writes never paused for the length of a poll. Run ALTER TABLE with ENGINE = InnoDB.";

  private final Writer writer;
  private final Tables tables;
  private final Definitions definitions;
  private final Connection reader;
  private final Connection dictionary;
  private final Snapshot snapshot;
  private final Swaps swaps;
  private final Set<TableName> disturbed;
  private long rowChanges;
  private boolean changed;

  /**
   * Reads no rows yet.
   *
   * @param disturbed the tables that ended earlier attempts
   */
  Poll(
      Writer writer,
      Tables tables,
      Definitions definitions,
      Connection reader,
      Connection dictionary,
      Meter meter,
      Swaps swaps,
      Set<TableName> disturbed) {
    this.writer = writer;
    this.tables = tables;
    this.definitions = definitions;
    this.reader = reader;
    this.dictionary = dictionary;
    this.swaps = swaps;
    this.disturbed = disturbed;
    snapshot = new Snapshot(reader, meter, this::requireSameTable);
  }

  /**
   * Commits what has changed, which ends the writer's turn, and leaves the snapshot open. Says
   * false, with no row read, if definitions have to be read first.
   *
   * @param insist whether to go on without the tables that DDL is changing instead
   */
  boolean run(boolean insist) throws SQLException {
    List<MirroredTable> ready = ready();
    Map<TableName, Checksum> before = checksumsWithoutSnapshot(ready);
    List<MirroredTable> swappable =
        ready.stream()
            .filter(Poll::hasSnapshots)
            .filter(table -> definitions.outline().isSwappable(table.name()))
            .toList();
    boolean pinned = openSnapshot(swappable);
    long micros = Positions.clockMicros(reader);
    if (!(pinned ? confirmWithoutWaiting(insist) : definitions.confirm(dictionary, insist))) {
      return false;
    }
    if (insist) {
      ready = ready();
    }
    for (MirroredTable table : ready) {
      if (disturbed.contains(table.name())) {
        tables.on(table, () -> snapshot.hold(table.name()));
      }
    }
    List<MirroredTable> read = new ArrayList<>();
    for (MirroredTable table : ready) {
      tables.on(table, () -> read.add(read(table, before.get(table.name()))));
    }
    if (!swappable.isEmpty() && swaps.mayHaveHappened(reader) && !pinned) {
      throw Setback.byDdl(swappable.get(0).name());
    }
    commit(read, micros);
    return true;
  }

  /**
   * DDL may hold one table while it waits for another that is pinned. If the dictionary waited for
   * the first, on its own connection, that would be a deadlock which the server cannot see. MariaDB
   * leaves out what it cannot lock, so such a table counts as changed.
   */
  private boolean confirmWithoutWaiting(boolean insist) throws SQLException {
    Queries.execute(dictionary, "SET lock_wait_timeout = 0");
    try {
      return definitions.confirm(dictionary, insist);
    } catch (SQLException e) {
      if (e.getErrorCode() != MysqlErrorNumbers.ER_LOCK_WAIT_TIMEOUT) {
        throw e;
      }
      return false;
    } finally {
      Queries.execute(dictionary, "SET lock_wait_timeout = DEFAULT");
    }
  }

  /**
   * First the tables most likely to end the attempt: those that did, those with no snapshot, then
   * new ones.
   */
  private List<MirroredTable> ready() {
    return definitions.stored().stream()
        .filter(table -> !table.hasUnreadRows())
        .sorted(
            Comparator.<MirroredTable, Boolean>comparing(table -> !disturbed.contains(table.name()))
                .thenComparing(Poll::hasSnapshots)
                .thenComparingLong(table -> -table.storeId()))
        .toList();
  }

  private static boolean hasSnapshots(MirroredTable table) {
    return table.knownLayout().definition().options().isInnoDb();
  }

  /** Such a table is as in the snapshot if it is the same before that opens and after. */
  private Map<TableName, Checksum> checksumsWithoutSnapshot(List<MirroredTable> ready)
      throws SQLException {
    Map<TableName, Checksum> checksums = new HashMap<>();
    for (MirroredTable table : ready) {
      if (!hasSnapshots(table)) {
        snapshot.meter().settle();
        String sql = HashBuckets.checksumOf(table.knownLayout());
        tables.on(table, () -> checksums.put(table.name(), snapshot.checksum(sql)));
      }
    }
    return checksums;
  }

  /** Says whether the tables are pinned, as against watched. */
  private boolean openSnapshot(List<MirroredTable> swappable) throws SQLException {
    List<TableName> names = swappable.stream().map(MirroredTable::name).toList();
    boolean exchangeable = names.stream().anyMatch(definitions.outline().exchangeable()::contains);
    if (names.isEmpty() || !swaps.watch(reader, names, exchangeable)) {
      snapshot.open();
      return false;
    }
    // By name, which is the order in which DDL takes its locks.
    for (MirroredTable table :
        swappable.stream().sorted(Comparator.comparing(MirroredTable::name)).toList()) {
      tables.on(table, () -> snapshot.pin(table.name()));
    }
    tables.on(swappable.get(0), snapshot::open);
    return true;
  }

  /** Returns the table's entry as it is to be committed. */
  private MirroredTable read(MirroredTable stored, @Nullable Checksum before) throws SQLException {
    MirroredTable table = definitions.redefine(stored);
    Tracker tracker = tables.tracker(table);
    long count = tracker.update(snapshot);
    snapshot.finish(table.name());
    if (before != null && !before.equals(tracker.checksum())) {
      throw new SQLException(NO_SNAPSHOT, "55000");
    }
    // A copy that is about to run has its rows from now, and not from the last position.
    changed |= count != Tracker.UNCHANGED || table.isCopying();
    if (table.isRunning()) {
      rowChanges += Math.max(0, count);
    }
    return table;
  }

  private void requireSameTable(TableName name) throws SQLException {
    if (!definitions.outline().holdsFor(name, dictionary)) {
      throw Setback.byDdl(name);
    }
  }

  private void commit(List<MirroredTable> read, long micros) {
    Draft draft = writer.draft();
    long revision = draft.revision();
    read.stream().filter(table -> !table.equals(draft.table(table.name()))).forEach(draft::put);
    definitions.publish();
    if (changed || draft.revision() != revision) {
      writer.commit(new PollPosition(writer.position().transactionCount() + 1, micros), rowChanges);
    } else {
      writer.rollBack();
      writer.end();
    }
  }

  Snapshot snapshot() {
    return snapshot;
  }
}
