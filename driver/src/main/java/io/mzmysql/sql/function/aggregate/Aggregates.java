package io.mzmysql.sql.function.aggregate;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.BitFunctions;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;

/** Binds aggregate functions. The result may be a tree over several {@link Aggregate} nodes. */
public final class Aggregates {
  /** The digits that MySQL adds to the argument's for a sum. */
  private static final int SUM_DIGITS = 22;

  private static final MySqlType REAL = Types.real(MySqlType.FLOATING);

  private static final Set<String> NAMES =
      Set.of(
          ("AVG BIT_AND BIT_OR BIT_XOR COUNT GROUP_CONCAT JSON_ARRAYAGG JSON_OBJECTAGG MAX MIN STD STDDEV "
                  + "STDDEV_POP STDDEV_SAMP SUM VARIANCE VAR_POP VAR_SAMP")
              .split(" "));

  private Aggregates() {}

  /** The names of the aggregate functions, in upper case. */
  public static Set<String> names() {
    return NAMES;
  }

  /** {@code COUNT(*)} has no arguments. */
  public static Expression call(
      String written, List<Expression> arguments, boolean distinct, Settings settings) {
    String name = written.toUpperCase(Locale.ROOT);
    if (name.equals("GROUP_CONCAT")) {
      return groupConcat(arguments, distinct, List.of(), ",", settings);
    }
    if (name.equals("COUNT") && (distinct || arguments.size() <= 1)) {
      return count(arguments, distinct);
    }
    if (arguments.size() != (name.equals("JSON_OBJECTAGG") ? 2 : 1)
        || (distinct && !List.of("SUM", "AVG", "MIN", "MAX").contains(name))) {
      throw new SqlError(
          1064, "42000", "You have an error in your SQL syntax; check the arguments of " + name);
    }
    Expression argument = arguments.get(0);
    return switch (name) {
      case "SUM" -> sum(argument, distinct);
      case "AVG" -> average(argument, distinct, settings);
      case "MIN" -> extreme(name, argument, -1, settings);
      case "MAX" -> extreme(name, argument, 1, settings);
      case "VARIANCE", "VAR_POP" -> spread("VAR_POP", argument, false, false);
      case "VAR_SAMP" -> spread(name, argument, true, false);
      case "STD", "STDDEV", "STDDEV_POP" -> spread("STDDEV_POP", argument, false, true);
      case "STDDEV_SAMP" -> spread(name, argument, true, true);
      case "BIT_AND" -> bits(name, argument, -1, (x, y) -> x & y);
      case "BIT_OR" -> bits(name, argument, 0, (x, y) -> x | y);
      case "BIT_XOR" -> bits(name, argument, 0, (x, y) -> x ^ y);
      case "JSON_ARRAYAGG" -> json(name, List.of(asJson(argument)), Accumulators.JsonArray::new);
      case "JSON_OBJECTAGG" -> {
        Expression key = new Arguments(name, arguments, settings).text(0).get(0);
        yield json(name, List.of(key, asJson(arguments.get(1))), Accumulators.JsonObject::new);
      }
      default -> throw SqlError.unsupported("the aggregate function " + name);
    };
  }

  /** Without a SEPARATOR clause, pass a comma. */
  public static Expression groupConcat(
      List<Expression> arguments,
      boolean distinct,
      List<SortKey> order,
      String separator,
      Settings settings) {
    return GroupConcat.bind(arguments, distinct, order, separator, settings);
  }

  private static Aggregate count(List<Expression> arguments, boolean distinct) {
    List<Expression> counted =
        distinct ? arguments.stream().map(Conversions::stored).toList() : arguments;
    return of("COUNT", counted, distinct, Types.LONG_INTEGER, false, Accumulators.Count::new);
  }

  private static Expression sum(Expression argument, boolean distinct) {
    Aggregate sum = innerSum(argument, distinct);
    return Conversions.hasInnerScale(argument) ? new Rounded(sum) : sum;
  }

  private static Aggregate innerSum(Expression argument, boolean distinct) {
    if (distinct
        && (argument instanceof BinaryLiteral
            || (argument.type().isTemporal() && argument.type().scale() > 0))) {
      throw SqlError.unsupported(
          "SUM or AVG with DISTINCT of a binary literal or a time with a fraction");
    }
    Expression number = Conversions.number(distinct ? Conversions.stored(argument) : argument);
    MySqlType type = number.type();
    if (type.isFloatingPoint()) {
      return of(
          "SUM",
          List.of(number),
          distinct,
          Types.real(type.scale()),
          true,
          Accumulators.RealSum::new);
    }
    MySqlType result = Types.decimal(Types.precision(type) + SUM_DIGITS, type.scale());
    return of(
        "SUM",
        List.of(number),
        distinct,
        result,
        true,
        () -> new Accumulators.ExactSum(type.unsigned()));
  }

  private static Expression average(Expression argument, boolean distinct, Settings settings) {
    Aggregate sum = innerSum(argument, distinct);
    MySqlType type = sum.children().get(0).type();
    int increment = settings.divPrecisionIncrement();
    var a = new Arguments("AVG", List.of(sum, count(sum.children(), distinct)), settings);
    if (type.isFloatingPoint()) {
      return a.returns(Types.real(type.scale() + increment), v -> v.real(0) / v.integer(1));
    }
    return new Rounded(
        a.returns(
            Types.decimal(Types.precision(type) + increment, type.scale() + increment),
            v -> Numbers.divide(v.decimal(0), BigDecimal.valueOf(v.integer(1)), increment)));
  }

  /** ENUM and SET compare as text here, although they sort by number. */
  private static Expression extreme(String name, Expression argument, int sign, Settings settings) {
    MySqlType type = argument.type();
    if (Conversions.hasInnerScale(argument)) {
      return new Rounded(extreme(name, Conversions.decimal(argument), sign, Coercibility.NUMERIC));
    }
    Expression value = argument;
    if (type.isLabelled()) {
      value = Conversions.to(argument, MySqlType.fixedChar(type.length(), type.collation()));
    } else if (argument instanceof BinaryLiteral) {
      value = Conversions.string(argument, settings);
    }
    return extreme(name, value, sign, argument.coercibility());
  }

  private static Aggregate extreme(
      String name, Expression value, int sign, Coercibility coercibility) {
    Ordering ordering = Ordering.of(value.type());
    return new Aggregate(
        name,
        List.of(value),
        false,
        value.type().withZerofill(false),
        true,
        coercibility,
        () -> new Accumulators.Extreme(ordering, sign));
  }

  /** The same MIN or MAX, of the label with the least or greatest position. */
  public static Aggregate extremeLabel(Aggregate extreme, Expression column) {
    List<String> labels = column.type().labels();
    Comparator<Object> order = Comparator.comparingInt(labels::indexOf);
    int sign = extreme.name().equals("MIN") ? -1 : 1;
    return new Aggregate(
        "positional " + extreme.name(),
        extreme.children(),
        false,
        extreme.type(),
        true,
        extreme.coercibility(),
        () -> new Accumulators.Extreme(order, sign));
  }

  private static Expression spread(String name, Expression argument, boolean sample, boolean root) {
    return of(
        name,
        List.of(Conversions.real(argument)),
        false,
        REAL,
        true,
        () -> new Accumulators.Spread(sample, root));
  }

  private static Expression bits(
      String name, Expression argument, long identity, LongBinaryOperator operator) {
    if (!BitFunctions.isBytes(argument)) {
      return of(
          name,
          List.of(Conversions.integer(argument)),
          false,
          MySqlType.BIGINT_UNSIGNED,
          false,
          () -> new Accumulators.Bits(identity, operator));
    }
    long length = argument.type().length();
    if (length > Accumulators.ByteBits.MAX_LENGTH) {
      throw SqlError.unsupported(name + " over binary strings that may be longer than 511 bytes");
    }
    return of(
        name,
        List.of(argument),
        false,
        MySqlType.varbinary(length),
        false,
        () -> new Accumulators.ByteBits((int) length, (byte) identity, operator));
  }

  private static Expression asJson(Expression argument) {
    return Conversions.to(argument, MySqlType.JSON);
  }

  private static Expression json(
      String name, List<Expression> children, Supplier<Accumulator> state) {
    return of(name, children, false, MySqlType.JSON, true, state);
  }

  private static Aggregate of(
      String name,
      List<Expression> children,
      boolean distinct,
      MySqlType type,
      boolean nullable,
      Supplier<Accumulator> state) {
    Supplier<Accumulator> accumulators = distinct ? Distinct.over(children, state) : state;
    return new Aggregate(
        name, children, distinct, type, nullable, Coercibility.of(type), accumulators);
  }
}
