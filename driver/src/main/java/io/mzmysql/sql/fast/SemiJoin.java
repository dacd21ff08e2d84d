package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Not;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import io.mzmysql.store.KeyRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * EXISTS, IN or their negation. Nobody knows how many rows will reach it, so it runs the subquery
 * for each until that has cost as much as reading the subquery's tables once, and then does that.
 */
final class SemiJoin implements Filter {
  /** Running a subquery once costs about as much as reading so many rows into a hash table. */
  private static final int ROWS_PER_RUN = 60;

  private final Pipelines pipelines;
  private final Subquery subquery;
  private final boolean negated;
  private final Relation.Join inner;

  /** The subquery's conditions that read the outer row. */
  private final List<Expression> ties;

  private Filter current;
  private long runsLeft;

  private SemiJoin(
      Pipelines pipelines,
      Subquery subquery,
      boolean negated,
      Relation.Join inner,
      List<Expression> ties,
      Filter rowByRow) {
    this.pipelines = pipelines;
    this.subquery = subquery;
    this.negated = negated;
    this.inner = inner;
    this.ties = ties;
    current = rowByRow;
    runsLeft =
        ColumnarRows.scans(inner).stream()
                .mapToLong(scan -> pipelines.host.read(scan.table()).estimateRows(KeyRange.ALL))
                .sum()
            / ROWS_PER_RUN;
  }

  /** Returns {@code rowByRow} for any other condition, and for a subquery of another shape. */
  static Filter orElse(Filter rowByRow, Expression condition, Pipelines pipelines) {
    Expression test = condition instanceof Not not ? not.operand() : condition;
    if (!(test instanceof Subquery subquery)
        || !subquery.exists()
        || !(subquery.relation() instanceof Relation.Join join)
        || !Slots.isRepeatable(subquery)) {
      return rowByRow;
    }
    List<Expression> local = new ArrayList<>();
    List<Expression> ties = new ArrayList<>();
    for (Expression each : join.conjuncts()) {
      (Slots.read(each).intersects(subquery.free()) ? ties : local).add(each);
    }
    Relation.Join inner = new Relation.Join(join.members(), local);
    boolean suitable =
        Slots.free(inner).isEmpty()
            && !ColumnarRows.scans(inner).isEmpty()
            && ties.stream().noneMatch(Kernels::isSerial)
            && Definition.values(subquery.imports()).stream().noneMatch(Kernels::isSerial);
    return suitable
        ? new SemiJoin(pipelines, subquery, condition instanceof Not, inner, ties, rowByRow)
        : rowByRow;
  }

  @Override
  public int[] select(Batch batch) {
    if (runsLeft >= 0) {
      runsLeft -= batch.size();
      Filter hashed = runsLeft < 0 ? hashed() : null;
      current = hashed == null ? current : hashed;
    }
    return current.select(batch);
  }

  /** Null if there is no equality or no room, or if a row that no run might reach fails. */
  private @Nullable Filter hashed() {
    subquery
        .imports()
        .forEach(
            each ->
                pipelines.kernels.define(
                    each.slot().index(), pipelines.kernels.compile(each.value())));
    long taken = pipelines.allowance.taken();
    try {
      BitSet read = Slots.read(ties);
      JoinSide side = new JoinSide(pipelines, inner, false, ties, read);
      JoinSide.Link link = side.link(ties, subquery.free());
      if (link.pairs().isEmpty()) {
        return null;
      }
      side.collect(read);
      List<Filter> rest = side.rest(link);
      Function<Batch, int[]> finder = side.finder(link);
      return batch -> {
        int[] matches = finder.apply(batch);
        int[] found =
            rest.isEmpty()
                ? Rows.notNegative(matches)
                : passing(batch, matches, side.table(), side.index(link), Filters.all(rest));
        return negated ? Rows.except(batch.size(), found) : found;
      };
    } catch (Unsuitable | SqlError e) {
      pipelines.host.checkCancelled();
      pipelines.allowance.shrinkTo(taken);
      return null;
    }
  }

  /** Tries the matches of all rows in rounds, each row's until one passes. */
  private int[] passing(Batch batch, int[] matches, Table table, JoinIndex index, Filter rest) {
    BitSet found = new BitSet();
    for (int[] rows = Rows.notNegative(matches); rows.length > 0; ) {
      pipelines.host.checkCancelled();
      for (int pair : rest.select(batch.select(rows).with(table, Rows.compose(matches, rows)))) {
        found.set(rows[pair]);
      }
      for (int row : rows) {
        matches[row] = found.get(row) ? KeyTable.ABSENT : index.next(matches[row]);
      }
      rows = Rows.compose(rows, Rows.notNegative(Rows.compose(matches, rows)));
    }
    return found.stream().toArray();
  }
}
