package io.mzmysql.store;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All live rows of a table, in key order, cut so that several threads can read them. */
@FunctionalInterface
public interface Stretches {
  /** Returns null after the last. Any thread may then work the stretch out; it may be empty. */
  @Nullable Supplier<Stretch> next();
}
