package io.mzmysql.replication.poll;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.PollPosition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Positions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt to bring every table that is copied to one snapshot. */
final class Poll {
  private static final String NO_SNAPSHOT =
      "its engine has no snapshots, and its writes never paused for the length of a poll. Run ALTER TABLE with ENGINE = InnoDB.";

  private final Writer writer;
  private final Tables tables;
  private final Definitions definitions;
  private final Sessions sessions;
  private final Snapshot snapshot;
  private final Set<TableName> twins;
  private final Set<TableName> held = new HashSet<>();
  private final Renames renames;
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
      Sessions sessions,
      Meter meter,
      Renames renames,
      Set<TableName> disturbed)
      throws SQLException {
    this.writer = writer;
    this.tables = tables;
    this.definitions = definitions;
    this.sessions = sessions;
    this.renames = renames;
    snapshot = new Snapshot(sessions.reader(), meter, this::requireSameTable);
    twins = definitions.outline().twins();
    held.addAll(disturbed);
    if (!twins.isEmpty()
        && (renames.noteAndDoubt(sessions.dictionary())
            || !Collections.disjoint(disturbed, twins))) {
      held.addAll(twins);
    }
  }

  /**
   * Commits what has changed, and leaves the snapshot open. Says false, with nothing read, if
   * definitions had to be read first.
   */
  boolean run() throws SQLException {
    List<MirroredTable> ready =
        definitions.stored().stream().filter(tables::isReadyToPoll).sorted(order()).toList();
    Map<TableName, Checksum> before = checksumsWithoutSnapshot(ready);

    snapshot.open();
    long micros = Positions.clockMicros(sessions.reader());
    if (!definitions.confirm(sessions.dictionary())) {
      return false;
    }
    for (MirroredTable table : ready) {
      if (held.contains(table.name())) {
        tables.on(table, () -> hold(table));
      }
    }
    List<MirroredTable> read = new ArrayList<>();
    for (MirroredTable table : ready) {
      read.add(tables.on(table, () -> read(table, before.get(table.name()))));
    }
    commit(read, micros);
    return true;
  }

  /**
   * First the tables most likely to end the attempt: those that did, those with no snapshot, then
   * new ones. Twins go by name, as a RENAME that is already waiting for its locks does.
   */
  private Comparator<MirroredTable> order() {
    return Comparator.<MirroredTable, Boolean>comparing(table -> !held.contains(table.name()))
        .thenComparing(Poll::hasSnapshots)
        .thenComparingLong(table -> twins.contains(table.name()) ? 0 : -table.storeId())
        .thenComparing(MirroredTable::name);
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
        checksums.put(table.name(), tables.on(table, () -> snapshot.checksum(sql)));
      }
    }
    return checksums;
  }

  private MirroredTable hold(MirroredTable table) throws SQLException {
    snapshot.hold(table.name());
    return table;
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
    changed |= count != Tracker.UNCHANGED;
    if (table.isRunning()) {
      rowChanges += Math.max(0, count);
      return table;
    }
    long rows = tracker.checksum().rows();
    return table.running(table.storeId()).withHistory(table.history().withRows(rows, rows));
  }

  private void requireSameTable(TableName name) throws SQLException {
    boolean maybeSwapped =
        twins.contains(name) && !held.contains(name) && renames.haveGrown(sessions.dictionary());
    if (maybeSwapped || !definitions.outline().holdsFor(name, sessions.dictionary())) {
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
    }
  }

  Snapshot snapshot() {
    return snapshot;
  }
}
