package io.mzmysql.sql.expr;

import org.jspecify.annotations.Nullable;

/** Turns a value that is not NULL into one of another type, or into NULL. */
@FunctionalInterface
public interface Converter {
  @Nullable Object apply(Object value, Frame frame);
}
