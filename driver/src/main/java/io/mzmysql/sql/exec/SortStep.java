package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.tree.OrderKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of as many rows as fit in memory at a time; several such batches are merged from
 * files. When only the first rows are wanted, later ones are dropped as soon as that is known.
 */
final class SortStep extends Step {
  static final double ROW_COST = 5;
  private static final int LEAST_BATCH = 1000;

  /** A row and its key. */
  static final class Entry {
    final byte[] key;
    final @Nullable Object[] row;

    /** The value that the key starts with, kept only under a limit. */
    @Nullable Object first;

    Entry(byte[] key, @Nullable Object[] row) {
      this.key = key;
      this.row = row;
    }
  }

  private record Head(Entry entry, int batch, Iterator<Entry> rest) implements Comparable<Head> {
    @Override
    public int compareTo(Head other) {
      int order = Arrays.compareUnsigned(entry.key, other.entry.key);
      return order != 0 ? order : Integer.compare(batch, other.batch);
    }
  }

  private final Step input;
  private final KeyWriter keys;
  private final SlotSet carried;
  private final LongSupplier wanted;
  private final OrderKey first;
  private final Ordering firstOrdering;
  private final List<SortedFile> files = new ArrayList<>();
  private final PriorityQueue<Head> heads = new PriorityQueue<>();

  SortStep(Step input, List<OrderKey> keys, BitSet carried, LongSupplier wanted) {
    super(input.run, input.estimate.plusPerRow(ROW_COST), List.of(input));
    this.input = input;
    this.keys = new KeyWriter(keys);
    first = keys.get(0);
    firstOrdering = Ordering.of(first.value().type());
    this.carried = new SlotSet(run, carried);
    this.wanted = wanted;
  }

  @Override
  public void open() {
    close();
    List<Entry> last = KeySort.sorted(readInput(wanted.getAsLong()));
    for (int i = 0; i < files.size(); i++) {
      advance(i, files.get(i));
    }
    advance(files.size(), last.iterator());
  }

  /** Returns the last batch. The earlier ones are in files. */
  private List<Entry> readInput(long count) {
    List<Entry> batch = new ArrayList<>();
    long bytes = 0;
    Entry tooLate = null;
    input.open();
    while (input.next()) {
      Object value = first.value().evaluate(run);
      if (tooLate != null && isAfter(value, tooLate.first)) {
        continue;
      }
      byte[] key = keys.key(value, run);
      if (tooLate != null && Arrays.compareUnsigned(key, tooLate.key) >= 0) {
        continue;
      }
      var entry = new Entry(key, carried.save());
      entry.first = count < Integer.MAX_VALUE ? value : null;
      batch.add(entry);
      bytes += size(entry);
      if (count > 0 && (batch.size() - LEAST_BATCH) / 2 > count) {
        batch = new ArrayList<>(KeySort.sorted(batch).subList(0, (int) count));
        tooLate = batch.get(batch.size() - 1);
        bytes = batch.stream().mapToLong(SortStep::size).sum();
      }
      if (bytes > run.workBytes) {
        files.add(new SortedFile());
        files.get(files.size() - 1).write(KeySort.sorted(batch));
        batch = new ArrayList<>();
        bytes = 0;
      }
    }
    input.close();
    return batch;
  }

  /** Comparing the first values costs less than making a key, and most often decides. */
  private boolean isAfter(@Nullable Object value, @Nullable Object other) {
    if (value == null || other == null) {
      return false;
    }
    int order = firstOrdering.compare(value, other);
    return first.descending() ? order < 0 : order > 0;
  }

  private static long size(Entry entry) {
    return 100 + entry.key.length + SlotSet.size(entry.row);
  }

  @Override
  public boolean next() {
    Head head = heads.poll();
    if (head == null) {
      return false;
    }
    run.checkCancelled();
    carried.restore(head.entry.row);
    advance(head.batch, head.rest);
    return true;
  }

  private void advance(int batch, Iterator<Entry> entries) {
    if (entries.hasNext()) {
      heads.add(new Head(entries.next(), batch, entries));
    }
  }

  @Override
  public void close() {
    heads.clear();
    files.forEach(SortedFile::close);
    files.clear();
    super.close();
  }

  @Override
  String describe() {
    return "Sort";
  }
}
