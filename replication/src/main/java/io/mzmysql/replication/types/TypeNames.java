package io.mzmysql.replication.types;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.FixedBinary;
import java.util.Locale;

/** Spells types as information_schema does. */
final class TypeNames {
  private TypeNames() {}

  static String name(MySqlType type) {
    FixedBinary form = type.collation().fixedBinary();
    if (form != null) {
      return form.sqlName();
    }
    String kind = type.kind().name().toLowerCase(Locale.ROOT);
    return switch (type.kind()) {
      case TEXT, BLOB -> sizePrefix(type.length()) + kind;
      case GEOMETRY -> type.labels().get(0);
      default -> kind;
    };
  }

  static String declaration(MySqlType type) {
    String arguments = type.isFixedBinary() ? "" : arguments(type);
    return name(type)
        + (arguments.isEmpty() ? "" : "(" + arguments + ")")
        + (type.isNumeric() && type.unsigned() ? " unsigned" : "")
        + (type.isNumeric() && type.zerofill() ? " zerofill" : "");
  }

  private static String arguments(MySqlType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> showsWidth(type) ? "" + type.length() : "";
      case DECIMAL, FLOAT, DOUBLE ->
          type.scale() == MySqlType.FLOATING ? "" : type.length() + "," + type.scale();
      case BIT, CHAR, VARCHAR, BINARY, VARBINARY -> "" + type.length();
      case TIME, DATETIME, TIMESTAMP -> type.scale() == 0 ? "" : "" + type.scale();
      case ENUM, SET -> type.labels().stream().map(Quote::shown).collect(joining(","));
      case VECTOR -> "" + type.length() / Float.BYTES;
      case NULL, YEAR, DATE, TEXT, BLOB, JSON, GEOMETRY -> "";
    };
  }

  private static boolean showsWidth(MySqlType type) {
    return type.zerofill()
        || (type.kind() == Kind.TINYINT && type.length() == 1 && !type.unsigned());
  }

  private static String sizePrefix(long bytes) {
    if (bytes <= MySqlType.REGULAR_BYTES) {
      return bytes <= MySqlType.TINY_BYTES ? "tiny" : "";
    }
    return bytes <= MySqlType.MEDIUM_BYTES ? "medium" : "long";
  }
}
