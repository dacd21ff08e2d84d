package io.mzmysql.sql.fast;

import java.util.ArrayList;
import java.util.List;

/** An expression over whole batches. Several threads may use it at once. */
@FunctionalInterface
interface Kernel {
  Values evaluate(Batch batch);

  static List<Values> evaluateAll(List<Kernel> kernels, Batch batch) {
    List<Values> values = new ArrayList<>(kernels.size());
    kernels.forEach(kernel -> values.add(kernel.evaluate(batch)));
    return values;
  }
}
