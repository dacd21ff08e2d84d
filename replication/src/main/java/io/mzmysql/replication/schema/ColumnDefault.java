package io.mzmysql.replication.schema;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a column holds when an INSERT leaves it out. */
public sealed interface ColumnDefault {
  ColumnDefault NONE = new None();
  ColumnDefault NULL = new Constant(null);
  ColumnDefault NOW = new Now();

  /** No DEFAULT clause. A nullable column has NULL instead, until DROP DEFAULT. */
  record None() implements ColumnDefault {}

  /** CURRENT_TIMESTAMP, at the column's precision. */
  record Now() implements ColumnDefault {}

  /** An expression, without the parentheses around it. */
  record Computed(String expression) implements ColumnDefault {}

  /** A run-time value of the column's type. A TIMESTAMP is in UTC. */
  record Constant(@Nullable Object value) implements ColumnDefault {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Constant constant && Objects.deepEquals(value, constant.value);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(new @Nullable Object[] {value});
    }
  }
}
