package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.DoubleText;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as text: in other bases, and with grouped digits. */
final class NumberTexts {

  private NumberTexts() {}

  static void register(Registry registry) {
    registry.add(
        "CONV",
        3,
        a ->
            Strings.returningNew(
                digits(a).integer(1, 2), 65, v -> convert(v.text(0), v.integer(1), v.integer(2))));
    registry.add(
        "BIN", 1, a -> Strings.returningNew(digits(a), 65, v -> convert(v.text(0), 10, 2)));
    registry.add(
        "OCT", 1, a -> Strings.returningNew(digits(a), 65, v -> convert(v.text(0), 10, 8)));
    registry.add("FORMAT", 2, 3, NumberTexts::format);
  }

  private static Arguments digits(Arguments a) {
    if (a.get(0) instanceof Literal && a.type(0).isTemporal()) {
      // MySQL overwrites the literal with the result, so that each row gets another answer.
      throw SqlError.unsupported(a.name() + " of a constant date or time");
    }
    if (a.type(0).kind() == Kind.BIT || a.get(0) instanceof BinaryLiteral) {
      if (a.size() > 1) {
        // MySQL takes the number as it is, whatever base is named.
        a.convert(base -> Literal.of(10), 1);
      }
      a.convert(Conversions::integer, 0);
    }
    return a.text(0);
  }

  /** A negative base means that the number is signed. */
  private static @Nullable String convert(String text, long from, long to) {
    if (text.isEmpty() || !isBase(from) || !isBase(to)) {
      return null;
    }
    long value = parse(text.stripLeading(), (int) Math.abs(from), from < 0);
    String digits =
        to < 0 ? Long.toString(value, (int) -to) : Long.toUnsignedString(value, (int) to);
    return digits.toUpperCase(Locale.ROOT);
  }

  private static boolean isBase(long base) {
    return Math.abs(base) >= Character.MIN_RADIX && Math.abs(base) <= Character.MAX_RADIX;
  }

  /** Reads the digits that the text starts with, keeping within 64 bits. */
  private static long parse(String text, int base, boolean signed) {
    boolean negative = text.startsWith("-");
    BigInteger value = BigInteger.ZERO;
    for (int i = negative || text.startsWith("+") ? 1 : 0;
        i < text.length() && value.bitLength() <= Long.SIZE;
        i++) {
      int digit = text.charAt(i) <= 'z' ? Character.digit(text.charAt(i), base) : -1;
      if (digit < 0) {
        break;
      }
      value = value.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(digit));
    }
    if (signed) {
      return Numbers.toLong(new BigDecimal(negative ? value.negate() : value), false);
    }
    if (value.bitLength() > Long.SIZE) {
      return negative ? 0 : -1;
    }
    return negative ? -value.longValue() : value.longValue();
  }

  private static Expression format(Arguments a) {
    long length = a.length(0);
    a.convert(Conversions::plainNumber, 0).integer(1).text(2).seesNulls();
    if (!a.type(0).isFloatingPoint()) {
      a.decimal(0);
    }
    return Strings.returningNew(
        a,
        length + length / 3 + 32,
        v -> {
          if (v.get(0) == null || v.get(1) == null) {
            return null;
          }
          int scale =
              (int) Math.max(0, Math.min(places(v.integer(1)), MySqlType.MAX_DECIMAL_SCALE));
          String plain =
              v.value(0) instanceof Double real
                  ? DoubleText.fixed(round(real, scale), scale)
                  : v.decimal(0).setScale(scale, RoundingMode.HALF_UP).toPlainString();
          return Separators.of(v.size() > 2 && v.get(2) != null ? v.text(2) : "en_US")
              .format(plain);
        });
  }

  private static long places(long count) {
    if (count != (int) count) {
      throw SqlError.unsupported("FORMAT with a count of decimals past 32 bits");
    }
    return count;
  }

  private static double round(double value, int scale) {
    double power = Math.pow(10, scale);
    return Double.isInfinite(value * power) ? value : Math.rint(value * power) / power;
  }
}
