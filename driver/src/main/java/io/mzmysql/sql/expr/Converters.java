package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.DoubleText;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.NumberParser;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.expr.scalar.TemporalNumbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * MySQL's implicit conversions between values. They never fail on bad input: text gives the number
 * that it starts with, and what is no date or time gives NULL. Only CAST enforces a target's range.
 */
public final class Converters {
  private static final Converter SAME = (value, frame) -> value;

  /** MySQL keeps only five bits of the hours of a TIME in JSON. */
  private static final int JSON_HOURS = 32;

  private Converters() {}

  /** Converts one value; the session gives today's date and the rules for zero dates. */
  public static @Nullable Object convert(
      Object value, MySqlType from, MySqlType to, SessionContext session) {
    return between(from, to).apply(value, new Execution(List.of(), session));
  }

  public static Converter between(MySqlType from, MySqlType to) {
    if (from.kind() == Kind.NULL) {
      return SAME;
    }
    return switch (to.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, BIT, YEAR -> toInteger(from, to.unsigned());
      case DECIMAL -> toDecimal(from, to.scale());
      // A FLOAT that declares no scale is narrowed only when it is printed.
      case FLOAT ->
          to.scale() == MySqlType.FLOATING
              ? toDouble(from)
              : then(toDouble(from), value -> (double) ((Double) value).floatValue());
      case DOUBLE -> toDouble(from);
      case DATE, DATETIME, TIMESTAMP, TIME -> TemporalConverters.between(from, to);
      case CHAR, VARCHAR, TEXT -> toText(from, to.characterSet());
      case BINARY, VARBINARY, BLOB, GEOMETRY, VECTOR ->
          (value, frame) -> ValueText.bytes(value, from);
      case JSON -> (value, frame) -> toJson(value, from);
      case NULL, ENUM, SET -> SAME;
    };
  }

  /** The JSON scalar for a value: a string stays a string, and is not parsed. */
  public static Json toJson(Object value, MySqlType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, YEAR ->
          type.equals(MySqlType.BOOLEAN)
              ? Json.of(Truth.holds(value))
              : new Json.Int((Long) value, type.unsigned());
      case DECIMAL -> new Json.Decimal((BigDecimal) value);
      case FLOAT, DOUBLE -> new Json.Real((Double) value);
      case DATE, DATETIME, TIMESTAMP, TIME -> temporal(type.kind(), (Long) value);
      case NULL, CHAR, VARCHAR, TEXT, ENUM, SET -> new Json.Text(ValueText.of(value, type));
      case BIT, BINARY, VARBINARY, BLOB, GEOMETRY, VECTOR ->
          new Json.Opaque(opaqueCode(type), ValueText.bytes(value, type));
      case JSON -> (Json) value;
    };
  }

  private static Json temporal(Kind kind, long value) {
    if (kind == Kind.TIME && Times.hour(value) >= JSON_HOURS) {
      throw SqlError.unsupported("a TIME of 32 hours or more as JSON");
    }
    return new Json.Temporal(kind, value);
  }

  /** The protocol's code for a type that JSON keeps as bytes. */
  private static int opaqueCode(MySqlType type) {
    return switch (type.kind()) {
      case BIT -> 16;
      case BINARY -> 254;
      case BLOB -> 252;
      case GEOMETRY -> throw SqlError.unsupported("a geometry as JSON");
      default -> 15;
    };
  }

  private static Converter toInteger(MySqlType from, boolean unsigned) {
    if (Types.isIntegral(from) || from.isLabelled()) {
      return SAME;
    }
    return switch (from.kind()) {
      case DECIMAL -> (value, frame) -> Numbers.toLong((BigDecimal) value, unsigned);
      case FLOAT, DOUBLE -> (value, frame) -> (long) Math.rint((Double) value);
      case DATE -> (value, frame) -> TemporalNumbers.ofDate((Long) value);
      case TIME -> (value, frame) -> TemporalNumbers.ofTime(Calendar.roundTime((Long) value, 0));
      case DATETIME, TIMESTAMP ->
          (value, frame) -> TemporalNumbers.ofDateTime(Calendar.roundOrCut((Long) value, 0));
      case JSON -> fromJson(MySqlType.BIGINT);
      default -> (value, frame) -> NumberParser.toLong(ValueText.of(value, from));
    };
  }

  private static Converter toDecimal(MySqlType from, int scale) {
    Converter exact = toDecimal(from);
    return scale == MySqlType.FLOATING
        ? exact
        : then(exact, value -> ((BigDecimal) value).setScale(scale, RoundingMode.HALF_UP));
  }

  private static Converter toDecimal(MySqlType from) {
    if (Types.isIntegral(from) || from.isLabelled()) {
      boolean unsigned = from.unsigned() || from.isLabelled();
      return (value, frame) -> Numbers.toDecimal((Long) value, unsigned);
    }
    return switch (from.kind()) {
      case DECIMAL -> SAME;
      case FLOAT, DOUBLE -> (value, frame) -> Numbers.limit(DoubleText.shortest((Double) value));
      case DATE, TIME, DATETIME, TIMESTAMP ->
          (value, frame) -> TemporalNumbers.of((Long) value, from);
      case JSON -> fromJson(Types.ANY_DECIMAL);
      default -> (value, frame) -> NumberParser.toDecimal(ValueText.of(value, from));
    };
  }

  private static Converter toDouble(MySqlType from) {
    if (from.isFloatingPoint()) {
      return SAME;
    }
    if (from.isInteger() && !from.unsigned()) {
      return (value, frame) -> (double) (Long) value;
    }
    if (from.kind() == Kind.JSON) {
      return fromJson(MySqlType.DOUBLE);
    }
    if (from.isText() || Types.holdsBytes(from)) {
      return (value, frame) -> NumberParser.toDouble(ValueText.of(value, from));
    }
    return then(toDecimal(from), value -> ((BigDecimal) value).doubleValue());
  }

  private static Converter toText(MySqlType from, CharacterSet set) {
    if (Types.holdsBytes(from) || from.kind() == Kind.BIT) {
      return (value, frame) -> decode(ValueText.bytes(value, from), set);
    }

    if (from.kind() == Kind.DOUBLE && from.scale() == MySqlType.FLOATING && !from.zerofill()) {
      return (value, frame) -> Numbers.narrowText((Double) value);
    }
    if (from.isText() && from.characterSet() == CharacterSet.UCS2 && isOtherUnicode(set)) {
      return (value, frame) -> withoutSurrogates((String) value, set);
    }
    if (from.collation().isBinary() || from.characterSet() == set || set == CharacterSet.UTF8MB4) {
      boolean unchanged = from.characterSet() == set || !from.characterSet().hasStandIns();
      return from.isText() && unchanged ? SAME : (value, frame) -> ValueText.of(value, from);
    }
    return (value, frame) -> set.convert(ValueText.of(value, from));
  }

  private static boolean isOtherUnicode(CharacterSet set) {
    return set.isUnicode() && set != CharacterSet.UCS2;
  }

  /** For a surrogate the server gives NULL, '?' or ill-formed text, by the place and the mode. */
  private static String withoutSurrogates(String ucs2, CharacterSet target) {
    if (!CharacterSet.UCS2.toUnicode(ucs2).equals(ucs2)) {
      throw SqlError.unsupported("converting a surrogate code in ucs2 to " + target);
    }
    return ucs2;
  }

  private static String decode(byte[] bytes, CharacterSet set) {
    if (!set.isWellFormed(bytes)) {
      throw new SqlError(3854, "HY000", "Cannot convert a string from binary to " + set);
    }
    return set.decode(bytes);
  }

  /** A JSON scalar converts as the SQL value that it holds; any other is zero. */
  private static Converter fromJson(MySqlType to) {
    return (value, frame) -> {
      JsonNumbers.requireConvertible((Json) value, to);
      if (to.isInteger() && value instanceof Json.Decimal decimal) {
        return Numbers.toLong(decimal.value, decimal.value.signum() > 0);
      }
      Literal scalar = scalar((Json) value);
      Literal number =
          scalar.type().isTemporal() || scalar.value() == null ? Literal.FALSE : scalar;
      return between(number.type(), to).apply(Objects.requireNonNull(number.value()), frame);
    };
  }

  /** The SQL value of a JSON scalar; NULL for JSON's null, bytes, arrays and objects. */
  public static Literal scalar(Json json) {
    if (json instanceof Json.Int number) {
      return Literal.of(
          number.value, number.unsigned ? MySqlType.BIGINT_UNSIGNED : MySqlType.BIGINT);
    } else if (json instanceof Json.Decimal number) {
      return Literal.of(number.value, Types.ANY_DECIMAL);
    } else if (json instanceof Json.Real number) {
      return Literal.of(number.value, MySqlType.DOUBLE);
    } else if (json instanceof Json.Bool truth) {
      return truth.value ? Literal.TRUE : Literal.FALSE;
    } else if (json instanceof Json.Text text) {
      return Literal.text(text.value, Collation.UTF8MB4_BIN);
    } else if (json instanceof Json.Temporal temporal) {
      return Literal.of(temporal.value, Moment.type(temporal.kind, Times.MAX_FSP));
    }
    return Literal.NULL;
  }

  private static Converter then(Converter first, Function<Object, @Nullable Object> second) {
    return (value, frame) -> {
      Object halfway = first.apply(value, frame);
      return halfway == null ? null : second.apply(halfway);
    };
  }
}
