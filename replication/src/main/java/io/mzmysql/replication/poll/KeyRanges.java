package io.mzmysql.replication.poll;

import io.mzmysql.replication.apply.RowEdits;
import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.copy.TableQueries;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.TableView;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tracks a table by ranges of its key. One checksum covers a group of ranges; only where that has
 * changed does the server give one for each range.
 */
final class KeyRanges implements Tracker {
  private static final long MOST_ROWS_PER_STATEMENT = 65_536;

  private final Writer writer;
  private final MirroredTable table;
  private final Ledger ledger;
  private final TableQueries queries;
  private final String hash;
  private List<Range> ranges;

  /** The ranges in groups, each with the statement for its checksum; empty until needed. */
  private List<Group> groups = List.of();

  private record Group(List<Range> ranges, Checksum checksum, String statement) {}

  KeyRanges(Writer writer, MirroredTable table) {
    this.writer = writer;
    this.table = table;
    ledger = new Ledger(writer, table);
    queries = new TableQueries(table.knownLayout());
    hash = Hashes.ofRow(table.knownLayout());
    ranges = RangeList.read(ledger, table.knownLayout().schema().key());
  }

  @Override
  public Checksum checksum() {
    return Range.join(ranges).checksum();
  }

  @Override
  public long update(Snapshot snapshot) throws SQLException {
    Set<Range> changed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Group group : groups(snapshot.meter())) {
      snapshot.breathe(table.name());
      if (!snapshot.checksum(group.statement()).equals(group.checksum())) {
        changed.addAll(changedAmong(group.ranges(), snapshot));
      }
    }
    if (changed.isEmpty()) {
      return UNCHANGED;
    }
    Pass pass = new Pass(snapshot);
    for (Group group : groups) {
      pass.fetchRuns(group.ranges(), changed);
    }
    return pass.finish();
  }

  private List<Group> groups(Meter meter) {
    if (groups.isEmpty()) {
      groups = new ArrayList<>();
      long most = meter.portion(MOST_ROWS_PER_STATEMENT);
      int first = 0;
      long weight = 0;
      for (int end = 1; end <= ranges.size(); end++) {
        weight += ranges.get(end - 1).weight();
        if (weight >= most || end == ranges.size()) {
          List<Range> members = ranges.subList(first, end);
          Range whole = Range.join(members);
          String statement = Hashes.total(hash, queries.from(slice(whole).span()));
          groups.add(new Group(members, whole.checksum(), statement));
          first = end;
          weight = 0;
        }
      }
    }
    return groups;
  }

  private List<Range> changedAmong(List<Range> group, Snapshot snapshot) throws SQLException {
    if (group.size() == 1) {
      return group;
    }
    snapshot.breathe(table.name());
    Checksum[] found =
        snapshot.checksums(
            Hashes.totals(
                numberOfRange(group, 0, group.size()),
                hash,
                queries.from(slice(Range.join(group)).span())),
            group.size());
    return IntStream.range(0, group.size())
        .filter(number -> !found[number].equals(group.get(number).checksum()))
        .mapToObj(group::get)
        .toList();
  }

  /** A binary search among some ranges for the one that holds a row, as an expression. */
  private String numberOfRange(List<Range> group, int from, int to) {
    if (to - from == 1) {
      return Integer.toString(from);
    }
    int middle = (from + to) / 2;
    return "IF(%s, %s, %s)"
        .formatted(
            queries.isUpTo(queries.boundOfKey(group.get(middle - 1).last())),
            numberOfRange(group, from, middle),
            numberOfRange(group, middle, to));
  }

  private Slice slice(Range range) {
    return Slice.between(table, queries, range.after(), range.last());
  }

  /** One walk along the ranges, which fetches some and makes the next list. */
  private final class Pass {
    private final Snapshot snapshot;
    private final TableView stored = writer.transaction().table(table.storeId());
    private final RowEdits edits = new RowEdits(writer, table);
    private final long tableRows = checksum().rows();
    private final List<Range> next = new ArrayList<>();

    Pass(Snapshot snapshot) {
      this.snapshot = snapshot;
    }

    /** Neighbours that have both changed come in one statement. */
    void fetchRuns(List<Range> group, Set<Range> changed) throws SQLException {
      int first = 0;
      for (int i = 0; i < group.size(); i++) {
        if (!changed.contains(group.get(i))) {
          keep(group.get(i));
          first = i + 1;
        } else if (i + 1 == group.size() || !changed.contains(group.get(i + 1))) {
          fetch(Range.join(group.subList(first, i + 1)));
        }
      }
    }

    private void fetch(Range range) throws SQLException {
      Slice slice = slice(range);
      RangeFetch fetch = new RangeFetch(slice, stored, edits, range.checksum().rows(), tableRows);
      snapshot.fetch(table, queries.with(hash).rows(slice.span()), edits.next(), fetch);
      fetch.finish().forEach(this::keep);
    }

    /** Adds a range to the list, as part of the one before if both are small. */
    private void keep(Range range) {
      int last = next.size() - 1;
      Range both = last < 0 ? null : next.get(last).join(range);
      if (both != null && Range.hasRoom(both.checksum().rows(), both.weight(), tableRows)) {
        next.set(last, both);
      } else {
        next.add(range);
      }
    }

    /** Puts the new list in the ledger, and returns how many rows changed. */
    long finish() {
      RangeList.write(ledger, next, writer.version());
      ranges = next;
      groups = List.of();
      return edits.count();
    }
  }
}
