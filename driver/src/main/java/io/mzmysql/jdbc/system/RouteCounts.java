package io.mzmysql.jdbc.system;

import io.mzmysql.replication.source.Source;
import java.util.concurrent.atomic.LongAdder;

/** Where the statements of a source's passthrough connections have run. */
public final class RouteCounts {
  private final LongAdder local = new LongAdder();
  private final LongAdder forwarded = new LongAdder();

  private RouteCounts() {}

  public static RouteCounts of(Source source) {
    return source.shared(RouteCounts.class, RouteCounts::new);
  }

  public void countLocal() {
    local.increment();
  }

  public void countForwarded() {
    forwarded.increment();
  }

  long local() {
    return local.sum();
  }

  long forwarded() {
    return forwarded.sum();
  }
}
