package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Converter;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Stores a value in a column of a given type, as MySQL does in strict mode. */
final class Assignment implements Converter {
  private final MySqlType from;
  private final MySqlType to;
  private final String column;
  private final Converter converter;

  Assignment(MySqlType from, MySqlType to, String column) {
    this.from = from;
    this.to = to;
    this.column = column;
    converter = Converters.between(from, isExact(to) ? Types.ANY_DECIMAL : to);
  }

  static Expression strict(Expression value, Column target) {
    MySqlType type = target.value().type();
    var assignment = new Assignment(value.type(), type, target.name());
    return value.type().equals(type)
        ? Conversions.stored(value)
        : Call.unary("store as " + type, value, type, true, assignment);
  }

  private static boolean isExact(MySqlType type) {
    return type.isInteger() || type.kind() == MySqlType.Kind.DECIMAL;
  }

  @Override
  public @Nullable Object apply(Object value, Frame frame) {
    if (to.kind() == MySqlType.Kind.NULL) {
      throw tooLong();
    }
    if (to.isNumeric() && value instanceof String text && !isNumber(text)) {
      throw incorrect();
    }
    Object converted = converter.apply(value, frame);
    if (converted == null) {
      throw incorrect();
    }
    if (converted instanceof BigDecimal number) {
      return exact(number.setScale(to.isInteger() ? 0 : to.scale(), RoundingMode.HALF_UP));
    }
    if (converted instanceof String text) {
      return text(text);
    }
    if (converted instanceof byte[] bytes && bytes.length > to.length()) {
      throw tooLong();
    }
    return converted;
  }

  private Object exact(BigDecimal number) {
    BigInteger digits = number.unscaledValue();
    int bits = to.integerBytes() * Byte.SIZE - (to.unsigned() ? 0 : 1);
    boolean fits =
        to.isInteger() ? digits.bitLength() <= bits : number.precision() <= to.precision();
    if (!fits || (to.unsigned() && number.signum() < 0)) {
      throw new SqlError(
          1264, "22003", "Out of range value for column '%s' at row 1".formatted(column));
    }
    return to.isInteger() ? (Object) digits.longValue() : number;
  }

  /** Spaces past the end are dropped without complaint, and a CHAR keeps none. */
  private String text(String text) {
    int end = text.length();
    int length = text.codePointCount(0, end);
    long kept = to.kind() == MySqlType.Kind.CHAR ? 0 : to.length();
    while (length > kept && text.charAt(end - 1) == ' ') {
      end--;
      length--;
    }
    if (length > to.length()) {
      throw tooLong();
    }
    return text.substring(0, end);
  }

  private static boolean isNumber(String text) {
    try {
      return new BigDecimal(text.strip()).precision() > 0;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private SqlError tooLong() {
    return new SqlError(1406, "22001", "Data too long for column '%s' at row 1".formatted(column));
  }

  private SqlError incorrect() {
    return new SqlError(
        1366,
        "HY000",
        "Incorrect %s value of type %s for column '%s'".formatted(to.name(), from.name(), column));
  }
}
