package io.mzmysql.jdbc.result;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import java.sql.SQLDataException;
import java.sql.SQLException;

/** Reads a value that is not NULL as a string. */
final class TextReader {
  private static final int MAX_SHOWN = 80;

  private TextReader() {}

  /** What {@code getString} gives. */
  static String string(Object value, MySqlType type, TypeMapping mapping) {
    if (isString(type)) {
      String text = plain(value, type, mapping);
      boolean padded = mapping.padChars() && (type.kind() == Kind.CHAR || type.isLabelled());
      return padded ? text + " ".repeat(Math.max(0, type.precision() - text.length())) : text;
    }
    if (type.isTemporal() || (type.kind() == Kind.YEAR && mapping.yearIsDate())) {
      return ValueText.of(value, type);
    }
    if (!type.isNumeric()) {
      return value.toString();
    }
    String number = NumberReader.sent(value, type).toString();
    return type.zerofill()
        ? "0".repeat(Math.max(0, ResultShape.width(type) - number.length())) + number
        : number;
  }

  /** Whether a client gets the value as a string of characters or bytes. */
  static boolean isString(MySqlType type) {
    return type.kind().compareTo(Kind.CHAR) >= 0;
  }

  /** The characters of a value that {@link #isString}. */
  static String plain(Object value, MySqlType type, TypeMapping mapping) {

    return value instanceof byte[] bytes
        ? new String(bytes, mapping.encoding())
        : SentText.string(value, type, mapping);
  }

  static SQLException cannotConvert(MySqlType type, String target) {
    return new SQLDataException(
        "A %s cannot be read as %s.".formatted(type.kind(), target), "22018");
  }

  static SQLException cannotRead(String text, String target) {
    String shown = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    return new SQLDataException(
        "The string '%s' cannot be read as %s.".formatted(shown, target), "22018");
  }
}
