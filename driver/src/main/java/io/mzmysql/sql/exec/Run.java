package io.mzmysql.sql.exec;

import static java.util.Objects.requireNonNull;

import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Truth;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The frame that the steps of one plan share. It serves one run at a time, on one thread. */
final class Run implements Subquery.Runner {
  /** The heap that a statement may fill with what cannot go to files. */
  private static final long HELD_BYTES = Runtime.getRuntime().maxMemory() / 3;

  private static final int ROWS_PER_CHECK = 256;

  /** A value that is made only if its slot is read. */
  abstract static class Lazy {
    abstract @Nullable Object read();
  }

  final long workBytes;
  private final @Nullable Object[] values;
  private final IdentityHashMap<Subquery, SubqueryRun> subqueries = new IdentityHashMap<>();
  private final List<Runnable> atEnd = new ArrayList<>();
  private @Nullable Snapshot snapshot;
  private @Nullable Execution execution;
  private BooleanSupplier cancelled = () -> false;
  private long held;
  private int untilCheck;

  Run(int slotCount, long workBytes) {
    this.values = new Object[slotCount];
    this.workBytes = workBytes;
  }

  void start(Snapshot data, Execution statement, BooleanSupplier cancel) {
    snapshot = data;
    execution = statement;
    cancelled = cancel;
    untilCheck = ROWS_PER_CHECK;
  }

  /** Lets go of everything that belongs to this run. */
  void finish() {
    atEnd.forEach(Runnable::run);
    atEnd.clear();
    Arrays.fill(values, null);
    snapshot = null;
    execution = null;
    cancelled = () -> false;
    held = 0;
  }

  void atEnd(Runnable cleanUp) {
    atEnd.add(cleanUp);
  }

  Snapshot snapshot() {
    return requireNonNull(snapshot);
  }

  @Override
  public Execution execution() {
    return requireNonNull(execution);
  }

  @Override
  public @Nullable Object slot(int index) {
    Object value = values[index];
    if (value instanceof Lazy lazy) {
      value = lazy.read();
      values[index] = value;
    }
    return value;
  }

  void set(int slot, @Nullable Object value) {
    values[slot] = value;
  }

  void assign(List<Definition> definitions) {
    for (int i = 0; i < definitions.size(); i++) {
      Definition definition = definitions.get(i);
      values[definition.slot().index()] = definition.value().evaluate(this);
    }
  }

  @Nullable Object[] evaluate(List<Expression> expressions) {
    @Nullable Object[] results = new Object[expressions.size()];
    for (int i = 0; i < results.length; i++) {
      results[i] = expressions.get(i).evaluate(this);
    }
    return results;
  }

  boolean holds(Expression[] conditions) {
    for (Expression condition : conditions) {
      if (!Truth.holds(condition.evaluate(this))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public @Nullable Object run(Subquery subquery) {
    SubqueryRun planned = subqueries.get(subquery);
    if (planned == null) {
      planned = new SubqueryRun(this, subquery);
      subqueries.put(subquery, planned);
    }
    return planned.evaluate();
  }

  /** Called for each row that a step handles in a loop. */
  void checkCancelled() {
    if (--untilCheck <= 0) {
      untilCheck = ROWS_PER_CHECK;
      checkCancelledNow();
    }
  }

  void checkCancelledNow() {
    if (cancelled.getAsBoolean()) {
      throw SqlError.interrupted();
    }
  }

  /** Counts memory that is kept for a purpose, which the error names. */
  void hold(long bytes, String purpose) {
    held += bytes;
    if (held > HELD_BYTES) {
      throw SqlError.outOfHeap(HELD_BYTES, purpose);
    }
  }

  void release(long bytes) {
    held -= bytes;
  }
}
