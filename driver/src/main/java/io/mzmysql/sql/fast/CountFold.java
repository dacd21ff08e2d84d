package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** COUNT, with or without DISTINCT. */
final class CountFold implements Fold {
  private final List<Kernel> arguments;

  /** For DISTINCT, the combinations of a group and the arguments' codes that were counted. */
  private final @Nullable KeyTable seen;

  private long[] counts = new long[1];

  CountFold(List<Kernel> arguments, @Nullable KeyTable seen) {
    this.arguments = arguments;
    this.seen = seen;
  }

  static CountFold distinct(
      List<Expression> expressions, List<Kernel> arguments, Allowance allowance) {
    List<Kernel> codes =
        IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    new KeyCoder(Ordering.of(expressions.get(i).type()), allowance)
                        .adding(arguments.get(i)))
            .toList();
    return new CountFold(codes, new KeyTable(codes.size() + 1, allowance));
  }

  @Override
  public Input prepare(Batch batch) {
    List<Values> values = Kernel.evaluateAll(arguments, batch);
    if (seen == null
        && values.stream()
            .allMatch(each -> each instanceof Values.Longs longs && longs.nulls() == null)) {
      return this::count;
    }
    int[] rows = IntStream.range(0, batch.size()).filter(row -> hasNoNull(values, row)).toArray();
    if (seen == null) {
      return (groups, groupCount) -> count(Rows.compose(groups, rows), groupCount);
    }
    long[][] codes = KeyCoder.longs(values.stream().map(each -> each.select(rows)).toList());
    return (groups, groupCount) ->
        count(firstSeen(seen, Rows.compose(groups, rows), codes), groupCount);
  }

  private static boolean hasNoNull(List<Values> values, int row) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).isNull(row)) {
        return false;
      }
    }
    return true;
  }

  private static int[] firstSeen(KeyTable seen, int[] groups, long[][] codes) {
    long[][] columns = Arrays.copyOf(codes, codes.length + 1);
    columns[codes.length] = Arrays.stream(groups).asLongStream().toArray();
    int known = seen.size();
    return Rows.compose(groups, KeyTable.firstRows(seen.add(columns, groups.length), known));
  }

  private void count(int[] groups, int groupCount) {
    counts = Fold.grown(counts, groupCount);
    if (groupCount == 1) {
      counts[0] += groups.length;
      return;
    }
    for (int group : groups) {
      counts[group]++;
    }
  }

  @Override
  public Values results(int groupCount) {
    return new Values.Longs(Form.INTEGER, Fold.grown(counts, groupCount), null, groupCount);
  }
}
