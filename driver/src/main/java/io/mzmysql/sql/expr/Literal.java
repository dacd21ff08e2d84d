package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that is known when the statement is bound. */
public record Literal(@Nullable Object value, MySqlType type, Coercibility coercibility)
    implements Expression {

  public static final Literal NULL = of(null, MySqlType.NULL);
  public static final Literal TRUE = of(1L, MySqlType.BOOLEAN);
  public static final Literal FALSE = of(0L, MySqlType.BOOLEAN);

  public static Literal of(@Nullable Object value, MySqlType type) {
    return new Literal(value, type, Coercibility.ofLiteral(type));
  }

  public static Literal of(long value) {
    int digits = BigDecimal.valueOf(value).precision();
    return of(value, MySqlType.BIGINT.withLength(digits + 1));
  }

  public static Literal text(String value, Collation collation) {
    return of(value, MySqlType.varchar(value.codePointCount(0, value.length()), collation));
  }

  public static Literal bytes(byte[] value) {
    return of(value, MySqlType.varbinary(value.length));
  }

  /** A number as SQL writes it: {@code 1}, {@code 1.50} or {@code 1e3}, each with its type. */
  public static Literal number(String text) {
    if (text.indexOf('e') >= 0 || text.indexOf('E') >= 0) {
      return real(text);
    }
    var value = new BigDecimal(text);
    if (text.indexOf('.') < 0) {
      int bits = value.unscaledValue().bitLength();
      if (bits < Long.SIZE) {
        return of(value.longValue());
      }
      if (bits == Long.SIZE && value.signum() > 0) {
        return of(value.longValue(), MySqlType.BIGINT_UNSIGNED.withLength(value.precision()));
      }
    }
    int precision = Math.max(value.precision(), value.scale() + (text.startsWith(".") ? 0 : 1));
    if (value.precision() > MySqlType.MAX_DECIMAL_PRECISION
        || value.scale() > MySqlType.MAX_DECIMAL_SCALE) {
      throw SqlError.unsupported("exact numbers of more than 65 digits, or 30 after the point");
    }
    return of(value, Types.decimal(precision, value.scale()));
  }

  private static Literal real(String text) {
    double value = Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw new SqlError(
          1367, "22007", "Illegal double '%s' value found during parsing".formatted(text));
    }
    return of(value, MySqlType.DOUBLE.withLength(text.length()));
  }

  @Override
  public boolean nullable() {
    return value == null;
  }

  @Override
  public boolean constant() {
    return true;
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return value;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Literal that
        && Objects.deepEquals(value, that.value)
        && type.equals(that.type)
        && coercibility == that.coercibility;
  }

  @Override
  public int hashCode() {
    return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
  }
}
