package io.mzmysql.replication.types.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.types.MySqlType;

/**
 * How much of its values' types a JSON column keeps. The stored form is MySQL's text, with a {@link
 * Mark} before each value whose text suggests another type, and then one before the whole.
 *
 * <p>The binlog has every type. A copy must ask for each value's, which takes the server several
 * times as long as the text does, and nearly every document holds a number. So a large table gives
 * up the types of numbers, on which few answers depend. The binlog then leaves them out too.
 */
public enum JsonStorage {
  /** None: for values that are text in any case. */
  TEXT,
  /** Those of dates, times and bytes, which print as strings. */
  STRING_TYPES,
  ALL_TYPES;

  /** The largest table whose copy asks for all types. */
  public static final int ALL_TYPES_MEGABYTES = 16;

  public static JsonStorage forTableOf(long bytes) {
    return bytes >> 20 < ALL_TYPES_MEGABYTES ? ALL_TYPES : STRING_TYPES;
  }

  public static JsonStorage of(MySqlType stored) {
    return values()[stored.scale()];
  }

  /** The type under which the store knows such a column. */
  public MySqlType type() {
    return MySqlType.JSON.withScale(ordinal());
  }

  /** Whether a stored document holds a type that its text does not show. */
  public static boolean exceedsText(byte[] stored) {
    return stored[0] == Mark.DOCUMENT;
  }

  public Json read(byte[] array, int offset, int length) {
    boolean marked = array[offset] == Mark.DOCUMENT;
    String text = new String(array, offset, length, UTF_8);
    return new Printed(text, marked ? 1 : 0, text.length(), marked, this == STRING_TYPES).read();
  }

  public byte[] write(Json document) {
    return JsonPrinter.stored(document, this).getBytes(UTF_8);
  }

  boolean keeps(Mark mark) {
    return this == ALL_TYPES || (this == STRING_TYPES && !mark.isNumber());
  }
}
