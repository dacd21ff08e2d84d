package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Ordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a {@link Table} by the values of some expressions. NULL matches nothing. */
final class JoinIndex {
  /** An array indexed by the key beats hashing while it is not many times larger than the rows. */
  private static final int MOST_SPARSITY = 32;

  private static final int SMALL_SPAN = 1 << 18;

  private final List<KeyCoder> coders;
  private final @Nullable KeyTable hashed;
  private final long least;
  private final long greatest;

  /** For each key's number, its first row. */
  private final int[] firstRows;

  /** For each row, the next with the same key. */
  private final int[] nextRows;

  private int keys;
  private int rows;

  JoinIndex(Table table, List<Kernel> keyKernels, List<Ordering> orderings, Allowance allowance) {
    coders = orderings.stream().map(ordering -> new KeyCoder(ordering, allowance)).toList();
    List<Values> codes = new ArrayList<>();
    for (int i = 0; i < coders.size() && table.size() > 0; i++) {
      codes.add(coders.get(i).adding(keyKernels.get(i)).evaluate(table.whole()));
    }
    long[][] columns = KeyCoder.longs(codes);
    LongSummaryStatistics bounds =
        columns.length == 0
            ? new LongSummaryStatistics()
            : Arrays.stream(columns[0], 0, table.size()).summaryStatistics();
    least = bounds.getMin();
    greatest = bounds.getMax();
    long span = greatest - least;
    boolean dense =
        columns.length == 1
            && span >= 0
            && span
                < Math.max(
                    SMALL_SPAN,
                    Math.min(Integer.MAX_VALUE / 8, (long) MOST_SPARSITY * table.size()));
    hashed = dense ? null : new KeyTable(columns.length, allowance);
    int[] numbers =
        hashed == null ? offsets(columns[0], table.size()) : hashed.add(columns, table.size());
    int numberCount = hashed == null ? (int) span + 1 : hashed.size();
    allowance.take((long) Integer.BYTES * numberCount);
    firstRows = new int[numberCount];
    nextRows = new int[table.size()];
    link(withoutNulls(numbers, codes));
  }

  private void link(int[] numbers) {
    Arrays.fill(firstRows, KeyTable.ABSENT);
    for (int row = numbers.length - 1; row >= 0; row--) {
      int number = numbers[row];
      if (number != KeyTable.ABSENT) {
        keys += firstRows[number] == KeyTable.ABSENT ? 1 : 0;
        rows++;
        nextRows[row] = firstRows[number];
        firstRows[number] = row;
      }
    }
  }

  /** The average number of rows that a key has. */
  double rowsPerKey() {
    return keys == 0 ? 0 : (double) rows / keys;
  }

  /** The codes of the first key lie within these. */
  Range.Bounds bounds() {
    return new Range.Bounds(least, greatest);
  }

  /** Returns a function that gives, for each row of a batch, its first match or -1. */
  Function<Batch, int[]> finder(List<Kernel> keyKernels) {
    List<Kernel> coded =
        IntStream.range(0, coders.size())
            .mapToObj(i -> coders.get(i).finding(keyKernels.get(i)))
            .toList();
    return batch -> {
      if (rows == 0) {
        return IntStream.generate(() -> KeyTable.ABSENT).limit(batch.size()).toArray();
      }
      List<Values> codes = Kernel.evaluateAll(coded, batch);
      long[][] columns = KeyCoder.longs(codes);
      int[] found =
          hashed == null ? offsets(columns[0], batch.size()) : hashed.find(columns, batch.size());
      withoutNulls(found, codes);
      for (int row = 0; row < found.length; row++) {
        found[row] = found[row] == KeyTable.ABSENT ? KeyTable.ABSENT : firstRows[found[row]];
      }
      return found;
    };
  }

  int next(int row) {
    return nextRows[row];
  }

  private int[] offsets(long[] values, int count) {
    int[] numbers = new int[count];
    for (int row = 0; row < count; row++) {
      long value = values[row];
      numbers[row] = value < least || value > greatest ? KeyTable.ABSENT : (int) (value - least);
    }
    return numbers;
  }

  private static int[] withoutNulls(int[] numbers, List<Values> codes) {
    for (Values values : codes) {
      boolean[] nulls = ((Values.Longs) values).nulls();
      for (int row = 0; nulls != null && row < numbers.length; row++) {
        numbers[row] = nulls[row] ? KeyTable.ABSENT : numbers[row];
      }
    }
    return numbers;
  }
}
