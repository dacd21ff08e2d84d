package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of an input that is read many times, and gives those that some equalities may let
 * through. This is the join where no index serves. The rows are kept until the statement ends.
 */
final class HashStep extends Step {
  private static final Object NO_MATCH = new Object();

  private final Step input;
  private final List<Comparison> equalities;
  private final SlotSet carried;
  private final boolean streamsFirst;
  private @Nullable Map<Object, List<@Nullable Object[]>> table;
  private List<@Nullable Object[]> matches = List.of();
  private int next;
  private int opened;

  /**
   * Makes the step.
   *
   * @param equalities each with the input's side on the left
   * @param streamsFirst whether to read the input directly the first time, in case there is no
   *     second
   */
  HashStep(
      Step input,
      List<Comparison> equalities,
      BitSet carried,
      boolean streamsFirst,
      Estimate estimate) {
    super(input.run, estimate, List.of(input));
    this.input = input;
    this.equalities = equalities;
    this.carried = new SlotSet(run, carried);
    this.streamsFirst = streamsFirst;
  }

  @Override
  public void open() {
    if (opened == 0) {
      run.atEnd(this::forget);
    }
    opened = Math.min(opened + 1, 2);
    if (streams()) {
      input.open();
      return;
    }
    if (table == null) {
      table = build();
    }
    matches = table.getOrDefault(key(Comparison::right), List.of());
    next = 0;
  }

  private boolean streams() {
    return streamsFirst && opened == 1;
  }

  private Map<Object, List<@Nullable Object[]>> build() {
    Map<Object, List<@Nullable Object[]>> rows = new HashMap<>();
    input.open();
    while (input.next()) {
      Object key = key(Comparison::left);
      if (key != NO_MATCH) {
        @Nullable Object[] row = carried.save();
        run.hold(
            SlotSet.size(row) + 48L * equalities.size(), "a join or subquery that no index serves");
        rows.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(row);
      }
    }
    input.close();
    return rows;
  }

  private Object key(Function<Comparison, Expression> side) {
    @Nullable Object[] parts = new Object[equalities.size()];
    for (int i = 0; i < parts.length; i++) {
      Comparison equality = equalities.get(i);
      Object value = side.apply(equality).evaluate(run);
      if (value == null && equality.operator() == Comparison.Operator.EQUAL) {
        return NO_MATCH;
      }
      parts[i] = value == null ? null : equality.ordering().key(value);
    }
    return parts.length == 1 && parts[0] != null ? parts[0] : Arrays.asList(parts);
  }

  @Override
  public boolean next() {
    if (streams()) {
      return input.next();
    }
    if (next == matches.size()) {
      return false;
    }
    run.checkCancelled();
    carried.restore(matches.get(next++));
    return true;
  }

  private void forget() {
    table = null;
    matches = List.of();
    opened = 0;
  }

  @Override
  String describe() {
    return equalities.isEmpty() ? "Keep in memory" : "Hash lookup";
  }
}
