package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.SortableDouble;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What a long stands for. */
record Form(Kind kind, int scale) {
  static final Form INTEGER = new Form(Kind.INTEGER, 0);
  static final Form DOUBLE = new Form(Kind.DOUBLE, 0);

  /** The most digits that always fit in a long. */
  static final int DIGITS = 18;

  enum Kind {
    /** Any value that is a Long at run time, dates included. */
    INTEGER,
    /** The unscaled value. */
    DECIMAL,
    /** A {@link SortableDouble}. */
    DOUBLE
  }

  static Form decimal(int scale) {
    return new Form(Kind.DECIMAL, scale);
  }

  /** The form in which the store holds a LONG column of a type. */
  static Form stored(MySqlType type) {
    if (type.kind() == MySqlType.Kind.DECIMAL) {
      return decimal(type.scale());
    }
    return type.isFloatingPoint() ? DOUBLE : INTEGER;
  }

  /** The form that holds a value exactly, if any does. */
  static @Nullable Form of(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.precision() <= DIGITS && decimal.scale() >= 0
          ? decimal(decimal.scale())
          : null;
    }
    if (value instanceof Double) {
      return DOUBLE;
    }
    return value instanceof Long ? INTEGER : null;
  }

  Object box(long value) {
    return switch (kind) {
      case INTEGER -> Long.valueOf(value);
      case DECIMAL -> BigDecimal.valueOf(value, scale);
      case DOUBLE -> Double.valueOf(SortableDouble.decode(value));
    };
  }

  long unbox(Object value) {
    return switch (kind) {
      case INTEGER -> (Long) value;
      case DECIMAL -> ((BigDecimal) value).movePointRight(scale).longValue();
      case DOUBLE -> SortableDouble.encode((Double) value);
    };
  }
}
