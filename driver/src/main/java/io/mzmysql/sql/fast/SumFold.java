package io.mzmysql.sql.fast;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * SUM of integers and DECIMALs. As in a BigDecimal sum, a group has the largest scale that it met.
 */
final class SumFold implements Fold {
  /** The sums of the values of one scale. */
  private static final class Lane {
    long[] sums = {};
    boolean[] used = {};

    void grow(int groupCount) {
      sums = Fold.grown(sums, groupCount);
      used = used.length == sums.length ? used : Arrays.copyOf(used, sums.length);
    }
  }

  private final Kernel argument;
  private final Map<Integer, Lane> lanes = new HashMap<>();

  /** What did not fit in a long, by group. */
  private final Map<Integer, BigDecimal> large = new HashMap<>();

  SumFold(Kernel argument) {
    this.argument = argument;
  }

  @Override
  public Input prepare(Batch batch) {
    if (argument instanceof Branches branches) {
      // Apart, since the branches of a CASE may differ in scale.
      List<Branches.Taken> taken = branches.split(batch);
      return (groups, groupCount) ->
          taken.forEach(each -> add(each.values(), Rows.compose(groups, each.rows()), groupCount));
    }
    Values values = argument.evaluate(batch);
    return (groups, groupCount) -> add(values, groups, groupCount);
  }

  private void add(Values values, int[] groups, int groupCount) {
    if (values instanceof Values.Longs longs) {
      addLongs(longs, groups, groupCount);
      return;
    }
    for (int row = 0; row < groups.length; row++) {
      if (values.get(row) instanceof BigDecimal value) {
        large.merge(groups[row], value, BigDecimal::add);
      }
    }
  }

  private void addLongs(Values.Longs values, int[] groups, int groupCount) {
    int scale = values.form().scale();
    Lane lane = lanes.computeIfAbsent(scale, key -> new Lane());
    lane.grow(groupCount);
    long[] sums = lane.sums;
    boolean[] used = lane.used;
    long[] longs = values.longs();
    for (int row = 0; row < groups.length; row++) {
      if (!values.isNull(row)) {
        int group = groups[row];
        long sum = sums[group] + longs[row];
        if (((sums[group] ^ sum) & (longs[row] ^ sum)) < 0) {
          large.merge(group, BigDecimal.valueOf(sums[group], scale), BigDecimal::add);
          sum = longs[row];
        }
        sums[group] = sum;
        used[group] = true;
      }
    }
  }

  @Override
  public Values results(int groupCount) {
    lanes.values().forEach(lane -> lane.grow(groupCount));
    if (large.isEmpty() && lanes.size() == 1) {
      Map.Entry<Integer, Lane> only = lanes.entrySet().iterator().next();
      boolean[] nulls = new boolean[groupCount];
      for (int group = 0; group < groupCount; group++) {
        nulls[group] = !only.getValue().used[group];
      }
      return new Values.Longs(Form.decimal(only.getKey()), only.getValue().sums, nulls, groupCount);
    }
    lanes.forEach(
        (scale, lane) ->
            IntStream.range(0, groupCount)
                .filter(group -> lane.used[group])
                .forEach(
                    group ->
                        large.merge(
                            group, BigDecimal.valueOf(lane.sums[group], scale), BigDecimal::add)));
    return Values.of(IntStream.range(0, groupCount).mapToObj(large::get).toArray());
  }
}
