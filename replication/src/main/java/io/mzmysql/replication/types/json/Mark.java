package io.mzmysql.replication.types.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.store.Row;
import java.math.BigDecimal;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A type that a scalar's text may not show. It is stored as a control character, which JSON text
 * never holds, so the order of the constants is part of the store's format.
 */
enum Mark {
  SIGNED,
  UNSIGNED,
  DECIMAL,
  DATE,
  TIME,
  DATETIME,
  TIMESTAMP,
  OPAQUE;

  /** Starts a document that holds marks. */
  static final char DOCUMENT = 0;

  private static final Mark[] ALL = values();

  static boolean isMark(char character) {
    return character <= ALL.length;
  }

  static Mark of(char character) {
    return ALL[character - 1];
  }

  /** The mark that a value needs, if any. */
  static @Nullable Mark of(Json value) {
    if (value instanceof Json.Int integer) {
      return ofInteger(integer.value, integer.unsigned);
    } else if (value instanceof Json.Temporal temporal) {
      return valueOf(temporal.kind.name());
    }
    return value instanceof Json.Decimal ? DECIMAL : value instanceof Json.Opaque ? OPAQUE : null;
  }

  static @Nullable Mark ofInteger(long value, boolean unsigned) {
    boolean readsUnsigned = value > JsonParser.GREATEST_SIGNED || (unsigned && value < 0);
    return unsigned == readsUnsigned ? null : unsigned ? UNSIGNED : SIGNED;
  }

  /** The mark for a name that JSON_TYPE gives, unless the text always shows that type. */
  static @Nullable Mark named(String type) {
    return switch (type) {
      case "INTEGER" -> SIGNED;
      case "UNSIGNED INTEGER" -> UNSIGNED;
      case "DECIMAL", "DATE", "TIME", "DATETIME", "TIMESTAMP" -> valueOf(type);
      case "BLOB", "BIT", "OPAQUE" -> OPAQUE;
      default -> null;
    };
  }

  char character() {
    return (char) (ordinal() + 1);
  }

  boolean isNumber() {
    return compareTo(DECIMAL) <= 0;
  }

  /** The value of this type that prints so, without quotes. */
  Json read(String text) {
    return switch (this) {
      case SIGNED -> new Json.Int(Long.parseLong(text), false);
      case UNSIGNED -> new Json.Int(Long.parseUnsignedLong(text), true);
      case DECIMAL -> new Json.Decimal(new BigDecimal(text));
      case DATE, TIME, DATETIME, TIMESTAMP -> temporal(Kind.valueOf(name()), text);
      case OPAQUE -> opaque(text);
    };
  }

  private static Json temporal(Kind kind, String text) {
    var row = new Row(1);
    Codec.of(kind == Kind.TIME ? MySqlType.time(0) : MySqlType.DATE)
        .readText(text.getBytes(US_ASCII), row, 0);
    return new Json.Temporal(kind, row.getLong(0));
  }

  private static Json opaque(String text) {
    int data = text.lastIndexOf(':') + 1;
    return new Json.Opaque(
        Integer.parseInt(text, "base64:type".length(), data - 1, 10),
        Base64.getMimeDecoder().decode(text.substring(data)));
  }
}
