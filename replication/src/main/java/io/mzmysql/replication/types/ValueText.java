package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.StringJoiner;

/** What MySQL sends for a run-time value in the text protocol, and uses in a string context. */
public final class ValueText {
  private ValueText() {}

  /**
   * The value as Unicode text. Binary values and BIT are read as UTF-8; {@link #bytes} is exact.
   */
  public static String of(Object value, MySqlType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> filled(integer((Long) value, type), type);
      case DECIMAL -> filled(decimal((BigDecimal) value, type), type);
      case FLOAT, DOUBLE -> filled(floatingPoint((Double) value, type), type);
      case YEAR -> filled(value.toString(), type);
      case DATE -> DateTimes.formatDate((Long) value);
      case DATETIME, TIMESTAMP -> DateTimes.format((Long) value, type.scale());
      case TIME -> Times.format((Long) value, type.scale());
      case ENUM -> enumLabel((Long) value, type);
      case SET -> setLabels((Long) value, type);
      case BIT, BINARY, VARBINARY, BLOB, GEOMETRY, VECTOR -> new String(bytes(value, type), UTF_8);
      case CHAR, VARCHAR, TEXT -> type.characterSet().toUnicode((String) value);
      case NULL, JSON -> value.toString();
    };
  }

  /** The value as a binary string: text in its own character set, BIT big-endian. */
  public static byte[] bytes(Object value, MySqlType type) {
    return switch (type.kind()) {
      case BINARY, VARBINARY, BLOB, GEOMETRY, VECTOR -> (byte[]) value;
      case BIT -> bits((Long) value, type);
      case CHAR, VARCHAR, TEXT -> type.characterSet().encode((String) value);
      case ENUM, SET, JSON -> type.characterSet().encode(of(value, type));
      default -> of(value, type).getBytes(ISO_8859_1);
    };
  }

  private static String integer(long value, MySqlType type) {
    return type.unsigned() ? Long.toUnsignedString(value) : Long.toString(value);
  }

  /** A branch of CASE may have fewer digits than its type, and shows just those. */
  private static String decimal(BigDecimal value, MySqlType type) {
    return value
        .setScale(Math.min(value.scale(), type.scale()), RoundingMode.HALF_UP)
        .toPlainString();
  }

  private static String floatingPoint(double value, MySqlType type) {
    if (type.scale() < MySqlType.FLOATING) {
      return DoubleText.fixed(value, type.scale());
    }
    return type.kind() == MySqlType.Kind.FLOAT ? DoubleText.ofFloat(value) : DoubleText.of(value);
  }

  private static String filled(String number, MySqlType type) {
    if (!type.zerofill()) {
      return number;
    }
    boolean pointIsExtra = type.kind() == MySqlType.Kind.DECIMAL && type.scale() > 0;
    return zeroPadded(number, type.precision() + (pointIsExtra ? 1 : 0));
  }

  private static String zeroPadded(String number, int width) {
    return "0".repeat(Math.max(0, width - number.length())) + number;
  }

  private static String enumLabel(long position, MySqlType type) {
    return position == 0 ? "" : type.labels().get((int) position - 1);
  }

  private static String setLabels(long members, MySqlType type) {
    var text = new StringJoiner(",");
    for (long rest = members; rest != 0; rest &= rest - 1) {
      String label = type.labels().get(Long.numberOfTrailingZeros(rest));
      // MySQL writes a comma only after some text, so a leading empty label leaves no trace.
      if (text.length() > 0 || !label.isEmpty()) {
        text.add(label);
      }
    }
    return text.toString();
  }

  private static byte[] bits(long value, MySqlType type) {
    byte[] all = new byte[Long.BYTES];
    Bytes.putBigEndian(all, 0, Long.BYTES, value);
    return Arrays.copyOfRange(all, Long.BYTES - (type.precision() + 7) / 8, Long.BYTES);
  }
}
