package io.mzmysql.sql.fast;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins each batch of a stream with its matches in a table, keeping the stream's order. */
final class Probe implements Batches {
  /**
   * What all threads share.
   *
   * @param outer for a LEFT JOIN, the rest of its ON condition; null for an inner join
   */
  record Plan(
      Table table, JoinIndex index, Function<Batch, int[]> finder, @Nullable Filter outer) {}

  private final Plan plan;
  private final Batches input;

  private @Nullable Batch batch;

  /** For each row of the batch, the next of its matches to give. */
  private int[] matches = {};

  private int row;

  /** The last row of the batch that has been given with a match. */
  private int lastMatched;

  /** The rows before this one have been given, with a match or with NULLs. */
  private int settled;

  Probe(Plan plan, Batches input) {
    this.plan = plan;
    this.input = input;
  }

  @Override
  public @Nullable Batch next() {
    if (batch == null || row == matches.length) {
      Batch next = input.next();
      if (next == null || next.size() == 0) {
        return next;
      }
      batch = next;
      matches = plan.finder().apply(next);
      row = 0;
      settled = 0;
      lastMatched = -1;
    }
    return step(batch);
  }

  /** Gives up to a batch of pairs: one row may have any number of matches. */
  private Batch step(Batch current) {
    int[] pending = matches;
    int[] left = new int[Batch.ROWS];
    int[] right = new int[Batch.ROWS];
    int count = 0;
    int at = row;
    while (at < pending.length && count < left.length) {
      int match = pending[at];
      if (match == KeyTable.ABSENT) {
        at++;
      } else {
        left[count] = at;
        right[count++] = match;
        pending[at] = plan.index().next(match);
      }
    }
    row = at;
    left = Rows.first(left, count);
    right = Rows.first(right, count);
    Batch pairs = current.select(left).with(plan.table(), right);
    if (plan.outer() == null) {
      return pairs;
    }
    int[] kept = count == 0 ? left : plan.outer().select(pairs);
    return padded(current, Rows.compose(left, kept), Rows.compose(right, kept));
  }

  /** Puts in a row of NULLs for each finished row that had no match. */
  private Batch padded(Batch current, int[] left, int[] right) {
    int[] allLeft = new int[left.length + row - settled];
    int[] allRight = new int[allLeft.length];
    int count = 0;
    for (int pair = 0; pair <= left.length; pair++) {
      for (int until = pair < left.length ? left[pair] : row; settled < until; settled++) {
        if (settled != lastMatched) {
          allLeft[count] = settled;
          allRight[count++] = KeyTable.ABSENT;
        }
      }
      if (pair < left.length) {
        lastMatched = left[pair];
        allLeft[count] = left[pair];
        allRight[count++] = right[pair];
      }
    }
    return current
        .select(Rows.first(allLeft, count))
        .with(plan.table(), Rows.first(allRight, count));
  }
}
