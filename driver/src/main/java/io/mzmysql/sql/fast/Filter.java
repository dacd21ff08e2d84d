package io.mzmysql.sql.fast;

/** A condition over whole batches. Several threads may use it at once. */
@FunctionalInterface
interface Filter {
  /** The rows for which it is true, ascending. */
  int[] select(Batch batch);

  default Batch apply(Batch batch) {
    return batch.keep(select(batch));
  }
}
