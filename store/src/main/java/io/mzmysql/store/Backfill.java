package io.mzmysql.store;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Gives a new column its values in older blocks, so that no block is rewritten for it. */
public sealed interface Backfill {
  Backfill NULL = new Constant(new Row(1));

  /** Every older row holds the one value of {@code value}. */
  record Constant(Row value) implements Backfill {}

  /** The column replaces {@code former}, whose values other than null are converted when read. */
  record Converted(StoredColumn former, Conversion conversion) implements Backfill {}

  /** A number that follows from other columns, which the function gets as a row in this order. */
  record Computed(List<StoredColumn> inputs, Supplier<ToLongFunction<Row>> function)
      implements Backfill {}

  /** Rewrites the value in column 0 of a row. */
  @FunctionalInterface
  interface Conversion {
    void convert(Row value);
  }
}
