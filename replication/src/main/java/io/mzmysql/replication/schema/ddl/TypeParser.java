package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.text.FixedBinary;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a column's type, with all of MySQL's synonyms. */
final class TypeParser {
  private static final int MAX_FLOAT_BITS = 24;
  private static final int DEFAULT_DECIMAL_DIGITS = 10;
  private static final int DEFAULT_VECTOR_DIMENSIONS = 2048;

  /** A type that still lacks its collation, which may come from the table. */
  interface Declared {
    MySqlType with(Collation collation);
  }

  private final Tokens in;
  private final Session session;
  private final CollationClauses clauses;

  TypeParser(Tokens in, Session session, CollationClauses clauses) {
    this.session = session;
    this.in = in;
    this.clauses = clauses;
  }

  Declared read() {
    String word = in.next().keyword();
    MySqlType own = session.mariaDb() ? onlyInMariaDb(word) : null;
    MySqlType plain = own != null ? own : withoutCollation(word);
    if (plain != null) {
      return collation -> plain;
    }
    Declared text = text(word);
    textAttributes();
    return text;
  }

  private boolean makesOldUuids() {
    int version = session.server().versionNumber();
    return version < 10_11_05
        || List.of(11_00_00, 11_00_01, 11_00_02, 11_01_00, 11_01_01).contains(version);
  }

  private @Nullable MySqlType onlyInMariaDb(String word) {
    return switch (word) {
      case "JSON" -> MySqlType.text(MySqlType.LONG_BYTES, Collation.UTF8MB4_BIN);
      case "UUID" ->
          MySqlType.fixedBinary(makesOldUuids() ? FixedBinary.OLD_UUID : FixedBinary.UUID);
      case "INET4", "INET6" -> MySqlType.fixedBinary(FixedBinary.valueOf(word));
      case "VECTOR" -> MySqlType.varbinary(length(0) * Float.BYTES);
      default -> null;
    };
  }

  private @Nullable MySqlType withoutCollation(String word) {
    return switch (word) {
      case "TINYINT", "INT1" -> integer(Kind.TINYINT);
      case "SMALLINT", "INT2" -> integer(Kind.SMALLINT);
      case "MEDIUMINT", "MIDDLEINT", "INT3" -> integer(Kind.MEDIUMINT);
      case "INT", "INTEGER", "INT4" -> integer(Kind.INT);
      case "BIGINT", "INT8" -> integer(Kind.BIGINT);
      case "SERIAL" -> MySqlType.BIGINT_UNSIGNED;
      case "BOOL", "BOOLEAN" -> MySqlType.integer(Kind.TINYINT, false).withLength(1);
      case "DECIMAL", "DEC", "NUMERIC", "FIXED" -> signed(decimal());
      case "FLOAT", "FLOAT4" -> floating(MySqlType.FLOAT);
      case "DOUBLE", "FLOAT8" -> floating(MySqlType.DOUBLE);
      case "REAL" ->
          floating(in.mode().has(SqlMode.Flag.REAL_AS_FLOAT) ? MySqlType.FLOAT : MySqlType.DOUBLE);
      case "BIT" -> MySqlType.bit((int) length(1));
      case "YEAR" -> year();
      case "DATE" -> MySqlType.DATE;
      case "TIME" -> MySqlType.time((int) length(0));
      case "DATETIME" -> MySqlType.dateTime((int) length(0));
      case "TIMESTAMP" -> MySqlType.timestamp((int) length(0));
      case "BINARY" -> MySqlType.fixedChar(length(1), Collation.BINARY);
      case "VARBINARY" -> varchar(length(0), Collation.BINARY);
      case "TINYBLOB", "MEDIUMBLOB", "LONGBLOB" -> MySqlType.blob(size(word));
      case "BLOB" -> MySqlType.blob(orRegular(length(0)));
      case "LONG" -> in.accept("VARBINARY") ? MySqlType.blob(MySqlType.MEDIUM_BYTES) : null;
      case "JSON" -> MySqlType.JSON;
      case "VECTOR" -> MySqlType.vector((int) length(DEFAULT_VECTOR_DIMENSIONS));
      case "GEOMETRYCOLLECTION", "GEOMCOLLECTION" -> MySqlType.geometry("geomcollection");
      case "GEOMETRY",
          "POINT",
          "LINESTRING",
          "POLYGON",
          "MULTIPOINT",
          "MULTILINESTRING",
          "MULTIPOLYGON" ->
          MySqlType.geometry(word.toLowerCase(Locale.ROOT));
      default -> null;
    };
  }

  private Declared text(String word) {
    return switch (word) {
      case "CHAR", "CHARACTER" -> characters(in.accept("VARYING"));
      case "VARCHAR", "VARCHARACTER" -> characters(true);
      case "NATIONAL" -> national(in.next().keyword());
      case "NCHAR" -> national(in.acceptAny("VARCHAR", "VARCHARACTER") ? "VARCHAR" : "CHAR");
      case "NVARCHAR" -> national("VARCHAR");
      case "TINYTEXT", "MEDIUMTEXT", "LONGTEXT" -> c -> MySqlType.text(size(word), c);
      case "TEXT" -> {
        long characters = length(0);
        yield c -> MySqlType.text(orRegular(characters * c.characterSet().maxBytes()), c);
      }
      case "LONG" -> {
        if (!in.accept("CHAR", "VARYING") && !in.accept("CHARACTER", "VARYING")) {
          in.acceptAny("VARCHAR", "VARCHARACTER");
        }
        yield text("MEDIUMTEXT");
      }
      case "ENUM", "SET" -> {
        List<Literal> labels = in.parenthesizedList(() -> Literal.read(in, session));
        yield c -> labelled(word.equals("ENUM"), labels, c);
      }
      default -> throw in.error("a column type");
    };
  }

  private Declared national(String word) {
    clauses.set(CharacterSet.UTF8MB3);
    return text(word);
  }

  private Declared characters(boolean varying) {
    long length = length(1);
    return c -> varying ? varchar(length, c) : MySqlType.fixedChar(length, c);
  }

  static MySqlType varchar(long length, Collation collation) {
    if (length * collation.characterSet().maxBytes() > MySqlType.REGULAR_BYTES) {
      throw new NotUnderstood("a VARCHAR that MySQL turns into TEXT");
    }
    return MySqlType.varchar(length, collation);
  }

  private static MySqlType labelled(boolean isEnum, List<Literal> members, Collation collation) {
    List<String> labels = members.stream().map(member -> member.label(collation)).toList();
    return isEnum ? MySqlType.enumOf(labels, collation) : MySqlType.setOf(labels, collation);
  }

  private void textAttributes() {
    while (true) {
      if (in.accept("BINARY")) {
        clauses.chooseBinaryCollation();
      } else if (in.accept("ASCII")) {
        clauses.set(CharacterSet.LATIN1);
      } else if (in.accept("UNICODE")) {
        clauses.set(CharacterSet.UCS2);
      } else if (in.accept("BYTE")) {
        clauses.set(CharacterSet.BINARY);
      } else if (!clauses.accept(in)) {
        return;
      }
    }
  }

  /** A display width has an effect only for ZEROFILL and TINYINT(1), so only those stay. */
  private MySqlType integer(Kind kind) {
    long width = length(0);
    MySqlType declared = signed(MySqlType.integer(kind, false));
    boolean isBoolean = kind == Kind.TINYINT && width == 1 && !declared.unsigned();
    MySqlType type = MySqlType.integer(kind, declared.unsigned()).withZerofill(declared.zerofill());
    return width > 0 && (type.zerofill() || isBoolean) ? type.withLength(width) : type;
  }

  private MySqlType decimal() {
    List<Long> digits = numbers();
    int precision = digits.isEmpty() ? 0 : digits.get(0).intValue();
    int scale = digits.size() < 2 ? 0 : digits.get(1).intValue();
    return MySqlType.decimal(precision == 0 ? DEFAULT_DECIMAL_DIGITS : precision, scale);
  }

  private MySqlType floating(MySqlType type) {
    in.accept("PRECISION");
    List<Long> digits = numbers();
    return signed(
        switch (digits.size()) {
          case 0 -> type;
          case 1 -> digits.get(0) > MAX_FLOAT_BITS ? MySqlType.DOUBLE : MySqlType.FLOAT;
          default -> type.withLength(digits.get(0)).withScale(digits.get(1).intValue());
        });
  }

  private MySqlType year() {
    if (length(4) == 2) {
      throw new NotUnderstood("YEAR(2)");
    }
    in.acceptAny("SIGNED", "UNSIGNED");
    return MySqlType.YEAR;
  }

  private MySqlType signed(MySqlType number) {
    MySqlType type = number;
    while (in.acceptAny("SIGNED", "UNSIGNED", "ZEROFILL")) {
      if (!in.previous().is("SIGNED")) {
        type =
            type.withUnsigned(true).withZerofill(type.zerofill() || in.previous().is("ZEROFILL"));
      }
    }
    return type;
  }

  private List<Long> numbers() {
    return in.at("(") ? in.parenthesizedList(in::integer) : List.of();
  }

  private long length(long fallback) {
    List<Long> numbers = numbers();
    return numbers.isEmpty() ? fallback : numbers.get(0);
  }

  private static long orRegular(long bytes) {
    return bytes == 0 ? MySqlType.REGULAR_BYTES : bytes;
  }

  private static long size(String word) {
    if (word.startsWith("TINY")) {
      return MySqlType.TINY_BYTES;
    }
    return word.startsWith("MEDIUM") ? MySqlType.MEDIUM_BYTES : MySqlType.LONG_BYTES;
  }
}
