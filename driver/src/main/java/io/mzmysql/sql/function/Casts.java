package io.mzmysql.sql.function;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.SqlMode.Flag;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.OwnConversion;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.ShownTime;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.ZeroParts;
import io.mzmysql.sql.expr.scalar.Calendar;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.NumberParser;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.expr.scalar.Scanner;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import io.mzmysql.sql.function.json.JsonArguments;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CAST, CONVERT, and the literals that name their type. */
public final class Casts {
  private static final int FLOAT_BITS = 24;
  private static final int DOUBLE_BITS = 53;

  /** Past MySQL's default {@code max_allowed_packet}, a padded string is NULL. */
  private static final int LONGEST_STRING = 64 << 20;

  private Casts() {}

  /**
   * {@code CAST(operand AS type(length, scale) CHARACTER SET characterSet)}.
   *
   * @param type the first word of the type, in any letter case
   */
  public static Expression cast(
      Expression operand,
      String type,
      @Nullable Integer length,
      @Nullable Integer scale,
      @Nullable String characterSet,
      Settings settings) {
    String name = type.toUpperCase(Locale.ROOT);
    var a =
        new Arguments(
            "CAST AS " + name + (length == null ? "" : "(" + length + ")"),
            List.of(operand),
            settings);
    int size = length == null ? 0 : length;
    return switch (name) {
      case "SIGNED" -> integer(a, Types.LONG_INTEGER);
      case "UNSIGNED" -> integer(a, MySqlType.BIGINT_UNSIGNED);
      case "DECIMAL", "DEC" -> decimal(a, size, scale == null ? 0 : scale);
      case "DOUBLE" -> real(a, DOUBLE_BITS);
      case "FLOAT" -> real(a, size);
      case "REAL" -> real(a, settings.sqlMode().has(Flag.REAL_AS_FLOAT) ? FLOAT_BITS : DOUBLE_BITS);
      case "BINARY" -> string(a, length, Collation.BINARY);
      case "NCHAR" -> string(a, length, Collation.UTF8MB3_GENERAL_CI);
      case "CHAR", "CHARACTER" ->
          string(
              a,
              length,
              characterSet == null
                  ? settings.collation()
                  : settings.defaultCollation(Collations.characterSet(characterSet)));
      case "DATE" -> date(a, MySqlType.DATE);
      case "DATETIME" -> date(a, MySqlType.dateTime(Fractions.checked(size, "CAST")));
      case "TIME" -> time(a, Fractions.checked(size, "CAST"));
      case "YEAR" -> year(a);
      case "JSON" -> json(a);
      default -> throw SqlError.unsupported("CAST to " + name);
    };
  }

  /**
   * {@code DATE '...'}, {@code TIME '...'} or, for DATETIME and TIMESTAMP, {@code TIMESTAMP '...'}.
   */
  public static Expression temporalLiteral(Kind kind, String text, Settings settings) {
    Kind expected = kind == Kind.TIMESTAMP ? Kind.DATETIME : kind;
    Moment read = TemporalParser.whole(text, expected);
    if (read == null
        || (read.offset() != null && settings.dialect().isMariaDb())
        || (kind != Kind.TIME && !TemporalConverters.isAllowed(read.value(), settings.sqlMode()))) {
      throw new SqlError(1525, "HY000", "Incorrect %s value: '%s'".formatted(expected, text));
    }
    MySqlType type = Moment.type(expected, read.fsp());
    return read.offset() == null
        ? Literal.of(read.value(), type)
        : Conversions.to(Literal.text(text, settings.collation()), type);
  }

  /** {@code _latin1 'text'}: the literal's bytes, read in that character set. */
  public static Expression introduce(String characterSet, Expression literal, Settings settings) {
    CharacterSet set = Collations.characterSet(characterSet);
    Object value =
        Objects.requireNonNull(Objects.requireNonNull(Constants.literal(literal)).value());
    byte[] bytes = ValueText.bytes(value, literal.type());
    if (set == CharacterSet.BINARY) {
      return Literal.bytes(bytes);
    }
    if (!set.isWellFormed(bytes)) {
      throw new SqlError(1300, "HY000", "Invalid " + set + " character string");
    }
    return Literal.text(set.decode(bytes), settings.defaultCollation(set));
  }

  /** CAST to DATE or DATETIME, where sql_mode decides on the zeros in what is not yet a date. */
  public static Expression date(Arguments a, MySqlType type) {
    SqlMode mode =
        (a.type(0).kind() == Kind.DATE || a.type(0).kind() == Kind.DATETIME)
            ? SqlMode.NONE
            : a.settings().sqlMode();
    return a.convert(operand -> Conversions.to(ZeroParts.accepted(operand), type))
        .nullable()
        .returns(type, v -> TemporalConverters.allowsZeros(v.integer(0), mode) ? v.get(0) : null);
  }

  public static Expression time(Arguments a, int fsp) {
    MySqlType type = MySqlType.time(fsp);
    return a.convert(operand -> Conversions.to(ShownTime.withHiddenDigits(operand), type))
        .nullable()
        .returns(type, v -> v.get(0));
  }

  private static Expression integer(Arguments a, MySqlType type) {
    if (a.type(0).kind() == Kind.DECIMAL && type.unsigned()) {
      return a.decimal()
          .returns(type, v -> Numbers.toLong(v.decimal(0), v.decimal(0).signum() >= 0));
    }
    if (a.type(0).isText()) {
      return a.returns(type, v -> NumberParser.toLong(v.text(0)));
    }
    return a.convert(Conversions::integer).returns(type, v -> v.get(0));
  }

  private static Expression decimal(Arguments a, int written, int scale) {
    int precision = written == 0 && scale == 0 ? 10 : written;
    if (precision < scale) {
      throw new SqlError(
          1427, "42000", "For float(M,D), double(M,D) or decimal(M,D), M must be >= D");
    }
    if (precision > MySqlType.MAX_DECIMAL_PRECISION) {
      throw Fractions.tooPrecise(precision, "CAST", MySqlType.MAX_DECIMAL_PRECISION);
    }
    if (scale > MySqlType.MAX_DECIMAL_SCALE) {
      throw new SqlError(
          1425, "42000", "Too big scale %d specified for CAST. Maximum is 30.".formatted(scale));
    }
    var largest = new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
    BigDecimal least = largest.negate();
    return a.decimal()
        .returns(
            MySqlType.decimal(precision, scale),
            v -> v.decimal(0).setScale(scale, RoundingMode.HALF_UP).min(largest).max(least));
  }

  private static Expression real(Arguments a, int bits) {
    if (bits > DOUBLE_BITS) {
      throw Fractions.tooPrecise(bits, "CAST", DOUBLE_BITS);
    }
    if (bits > FLOAT_BITS) {
      return truncating(a, a.real().returns(Types.real(MySqlType.FLOATING), v -> v.get(0)));
    }
    return truncating(
        a,
        a.real()
            .returns(
                MySqlType.FLOAT.withLength(23),
                v -> {
                  if (Math.abs(v.real(0)) > Float.MAX_VALUE) {
                    throw SqlError.outOfRange("DOUBLE", "cast as float");
                  }
                  return (double) (float) v.real(0);
                }));
  }

  private static Expression truncating(Arguments a, Expression real) {
    return a.settings().dialect().truncatesCastDoubles() ? OwnConversion.truncating(real) : real;
  }

  private static Expression string(Arguments a, @Nullable Integer length, Collation collation) {
    Coercibility firmness =
        collation.isBinary() ? Coercibility.IMPLICIT : a.settings().dialect().ofCasts();
    a.coercibility(firmness).nullable();
    if (collation.isBinary()) {
      a.bytes();
      return a.returns(
          Types.string(length == null ? a.length(0) : length, collation),
          v ->
              length == null
                  ? v.get(0)
                  : length > LONGEST_STRING ? null : Arrays.copyOf(v.bytes(0), length));
    }
    MySqlType type = Types.string(length == null ? a.length(0) : length, collation);
    CharacterSet set = collation.characterSet();
    if (Types.holdsBytes(a.type(0)) || a.type(0).kind() == Kind.BIT) {
      return a.bytes()
          .returns(
              type, v -> set.isWellFormed(v.bytes(0)) ? cut(set.decode(v.bytes(0)), length) : null);
    }
    var target = new Collations.Derived(collation, Coercibility.IMPLICIT);
    return a.convert(operand -> Conversions.string(operand, target))
        .returns(type, v -> cut(v.text(0), length));
  }

  private static String cut(String text, @Nullable Integer length) {
    return length == null || text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length));
  }

  private static Expression year(Arguments a) {
    a.nullable();
    if (a.type(0).isTemporal()) {
      return a.dateTime()
          .returns(
              Types.YEAR,
              v -> v.integer(0) == DateTimes.ZERO ? v.get(0) : year(DateTimes.year(v.integer(0))));
    }
    if (!(a.get(0) instanceof BinaryLiteral) && (a.type(0).isText() || a.type(0).isBinary())) {
      return a.text().returns(Types.YEAR, v -> year(v.text(0)));
    }
    return a.integer().returns(Types.YEAR, v -> v.integer(0) == 0 ? v.get(0) : year(v.integer(0)));
  }

  private static @Nullable Long year(String text) {
    var scanner = new Scanner(text);
    scanner.skipSpaces();
    scanner.accept('+');
    return scanner.atDigit() ? year(scanner.number()) : null;
  }

  private static @Nullable Long year(long number) {
    if (number >= 0 && number < 100) {
      return (long) Calendar.fullYear((int) number);
    }
    return number >= 1901 && number <= 2155 ? number : null;
  }

  private static Expression json(Arguments a) {
    if (a.type(0).kind() == Kind.DECIMAL) {
      a.decimal();
    }
    MySqlType from = a.convert(ShownTime::withHiddenDigits).type(0);
    if (!from.isText()) {
      return a.nullable().returns(MySqlType.JSON, v -> Converters.toJson(v.value(0), from));
    }
    return a.nullable()
        .returns(
            MySqlType.JSON,
            v ->
                JsonArguments.parse(
                    ValueText.of(v.value(0), from), 0, "cast_as_json", a.settings()));
  }
}
