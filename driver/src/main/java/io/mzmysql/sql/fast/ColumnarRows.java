package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a relation, computed on the columnar path. */
public final class ColumnarRows implements AutoCloseable {
  /** Only the first {@code count} rows by a key, and whatever follows it, will be used. */
  public record Top(OrderKey key, int count) {
    private static final int MOST_ROWS = 50_000;

    /** Returns null where nothing is gained. */
    public static @Nullable Top of(OrderKey key, long count) {
      boolean helps =
          count > 0
              && count <= MOST_ROWS
              && Range.isNumeric(Ordering.of(key.value().type()))
              && !Kernels.isSerial(key.value());
      return helps ? new Top(key, (int) count) : null;
    }
  }

  private final Allowance allowance;
  private final Pipeline.Results<Pipeline.Output> results;
  private Pipeline.@Nullable Output batch;
  private int row;

  private ColumnarRows(Allowance allowance, Pipeline.Results<Pipeline.Output> results) {
    this.allowance = allowance;
    this.results = results;
  }

  /** The scans that the columnar path would do for a relation; none if it cannot run it. */
  public static List<Relation.TableScan> scans(Relation relation) {
    if (!Pipelines.handles(relation)) {
      return List.of();
    }
    return relation instanceof Relation.TableScan scan
        ? List.of(scan)
        : relation.inputs().stream().flatMap(input -> scans(input).stream()).toList();
  }

  /**
   * Starts a relation that has no free slots, or returns null if the plain path must run it.
   *
   * @param slots the columns of the result, in ascending order
   */
  public static @Nullable ColumnarRows start(
      Relation relation, BitSet slots, @Nullable Top top, Host host) {
    Allowance allowance = new Allowance();
    ColumnarRows rows = null;
    try {
      Pipelines pipelines = new Pipelines(host, allowance);
      Pipeline pipeline = pipelines.of(relation, slots);
      if (top != null) {
        Filter leaders = new Leaders(top, pipelines.kernels);
        pipeline.add(batches -> batches.map(leaders::apply), false);
      }
      rows = new ColumnarRows(allowance, pipeline.read(slots, pipelines.kernels));
      return rows;
    } catch (Unsuitable e) {
      return null;
    } finally {
      if (rows == null) {
        allowance.close();
      }
    }
  }

  public boolean next() {
    if (batch == null || ++row == batch.size()) {
      batch = results.next();
      row = 0;
    }
    return batch != null;
  }

  public @Nullable Object get(int column) {
    return Objects.requireNonNull(batch).columns().get(column).get(row);
  }

  @Override
  public void close() {
    results.close();
    allowance.close();
  }
}
