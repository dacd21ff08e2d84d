package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conditionals;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Converter;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.OwnConversion;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TypeMerger;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.ZeroParts;
import io.mzmysql.sql.expr.scalar.Moment;
import java.util.List;
import java.util.Locale;

/** Functions that choose among their arguments. */
final class ConditionalFunctions {
  private ConditionalFunctions() {}

  static void register(Registry registry) {
    registry.add("IF", 3, ConditionalFunctions::choice);
    registry.add("ISNULL", 1, a -> Operators.isNull(a.get(0)));
    registry.add("IFNULL", 2, ConditionalFunctions::coalesce);
    registry.add("COALESCE", 1, Registry.MANY, ConditionalFunctions::coalesce);
    registry.add("NULLIF", 2, ConditionalFunctions::nullIf);
    registry.add("GREATEST", 2, Registry.MANY, a -> extreme(a, 1));
    registry.add("LEAST", 2, Registry.MANY, a -> extreme(a, -1));
    registry.add("INTERVAL", 2, Registry.MANY, ConditionalFunctions::interval);
    registry.add("ANY_VALUE", 1, ConditionalFunctions::coalesce);
  }

  /** Unlike CASE, IF reads JSON as a number. */
  private static Expression choice(Arguments a) {
    return Conditionals.searched(
        List.of(Conversions.number(a.get(0))), List.of(a.get(1)), a.get(2), a.settings());
  }

  private static Expression coalesce(Arguments a) {
    if (a.all().stream().allMatch(each -> each.type().hasDate())
        && a.all().stream().map(each -> each.type().kind() == Kind.DATE).distinct().count() > 1) {
      return firstDate(a);
    }
    a.seesNulls().nullable(a.all().stream().allMatch(Expression::nullable));
    return choose(
        a,
        merge(a),
        v -> {
          Object value = null;
          for (int i = 0; value == null && i < v.size(); i++) {
            value = v.get(i);
          }
          return value;
        });
  }

  /** As a CASE, because MySQL hands on a DATE as such, although the result is a DATETIME. */
  private static Expression firstDate(Arguments a) {
    List<Expression> leading = a.all().subList(0, a.size() - 1);
    leading.forEach(each -> Comparisons.requireRepeatable(each, a.name()));
    List<Expression> present =
        leading.stream().map(each -> Operators.not(Operators.isNull(each))).toList();
    return Conditionals.searched(present, leading, a.get(a.size() - 1), a.settings());
  }

  private static MySqlType merge(Arguments a) {
    TypeMerger.Merged merged =
        TypeMerger.merge(a.all(), a.name().toLowerCase(Locale.ROOT), a.settings());
    a.coercibility(merged.coercibility());
    return merged.type();
  }

  /** A call whose body returns one of the arguments, converted to the type. */
  private static Expression choose(Arguments a, MySqlType type, Arguments.Body body) {
    boolean keepsScales =
        a.settings().dialect().isMariaDb()
            && a.all().stream().anyMatch(each -> each.type().scale() != type.scale());
    if (type.kind() == Kind.DECIMAL
        && (keepsScales || a.all().stream().anyMatch(Conversions::hasInnerScale))) {
      return Rounded.result(a.decimal().returns(type, body), a.settings());
    }
    if (type.kind() == Kind.BIT) {
      throw SqlError.unsupported(a.name() + " with a result of type BIT");
    }
    if (type.hasDate()) {
      a.convert(ZeroParts::accepted);
    }
    return a.convert(argument -> Conversions.to(argument, type)).returns(type, body);
  }

  private static Expression nullIf(Arguments a) {
    Expression value = a.get(0);
    Comparisons.requireRepeatable(value, "NULLIF");
    // Unlike other comparisons, it does not cut text down to a DATE.
    boolean withDate = a.type(1).kind() == Kind.DATE && value.type().isText() && !value.constant();
    Expression equal =
        Comparisons.compare(
            Comparison.Operator.EQUAL,
            value,
            withDate ? Conversions.to(a.get(1), MySqlType.dateTime(0)) : a.get(1));
    MySqlType type = value.type();
    // MySQL would give the constant in the stored form of the column that it is compared with.
    MySqlType other = a.type(1);
    if (value.constant()
        && !a.get(1).constant()
        && (isDateLike(other)
            || (other.kind() == Kind.BIGINT
                && (!type.isInteger() || type.unsigned() != other.unsigned())))) {
      throw SqlError.unsupported("NULLIF of a constant and a column of another type");
    }
    if (isDateLike(type)) {
      value = a.string(0).get(0);
    }
    Expression choice =
        Conditionals.searched(List.of(equal), List.of(Literal.NULL), value, a.settings());

    return choice.type().isText()
        ? new OwnConversion(a.name(), choice, ConditionalFunctions::nullIfAs)
        : choice;
  }

  /** Where a date or time is wanted, MySQL reads NULLIF as an integer first. */
  private static Expression nullIfAs(Expression choice, MySqlType target) {
    if (target.isTemporal()) {
      return Conversions.integer(choice);
    }
    return target.isNumeric() ? Conversions.to(choice, target) : choice;
  }

  private static boolean isDateLike(MySqlType type) {
    return type.isTemporal() || type.kind() == Kind.YEAR;
  }

  private static Expression extreme(Arguments a, int sign) {
    MySqlType type = withRoomForFractions(merge(a), a);
    if (a.all().stream().anyMatch(argument -> argument.type().kind() == Kind.JSON)) {
      throw SqlError.unsupported(a.name() + " of JSON values");
    }
    List<MySqlType> types = a.all().stream().map(Expression::type).toList();
    if (!type.isTemporal() && types.stream().anyMatch(MySqlType::hasDate)) {
      if (types.stream().anyMatch(Types::isNumber)) {
        throw SqlError.unsupported(a.name() + " of a date and a number");
      }
      return extremeDate(a, sign, type);
    }

    if (type.hasDate()) {
      a.convert(ZeroParts::rejected);
    }
    Ordering ordering = Ordering.of(type);
    return choose(a, type, v -> extreme(v, ordering, sign));
  }

  /** A CHAR that may have to hold a time with a fraction becomes a VARCHAR. */
  private static MySqlType withRoomForFractions(MySqlType type, Arguments a) {
    boolean widens =
        type.kind() == Kind.CHAR
            && type.length() < MySqlType.dateTime(Times.MAX_FSP).length()
            && a.all().stream()
                .anyMatch(each -> each.type().isTemporal() && each.type().kind() != Kind.DATE)
            && a.all().stream().anyMatch(each -> Fractions.ofTime(each) > 0);
    return widens ? MySqlType.varchar(type.length(), type.collation()) : type;
  }

  private static Object extreme(Values v, Ordering ordering, int sign) {
    Object best = v.value(0);
    for (int i = 1; i < v.size(); i++) {
      int order = ordering.compare(v.value(i), best) * sign;
      if (order > 0 || (order == 0 && sign > 0)) {
        best = v.value(i);
      }
    }
    return best;
  }

  /** Strings beside a date compare as dates, and the result is text in the form of that date. */
  private static Expression extremeDate(Arguments a, int sign, MySqlType type) {
    List<Expression> dates =
        a.all().stream().filter(argument -> argument.type().hasDate()).toList();
    MySqlType shape = TypeMerger.merge(dates, a.name(), a.settings()).type();
    int fsp = a.all().stream().mapToInt(argument -> Fractions.ofDateTime(argument)).max().orElse(0);
    MySqlType shown = Moment.type(shape.kind(), fsp);
    Ordering ordering = Ordering.of(shown);
    a.convert(ConditionalFunctions::certainDate);
    Expression date = a.returns(shown, v -> extreme(v, ordering, sign));
    return Conversions.to(date, type);
  }

  private static Expression certainDate(Expression argument) {
    MySqlType type = MySqlType.dateTime(Times.MAX_FSP);
    Converter converter = Converters.between(argument.type(), type);
    return Call.unary(
        "certain date",
        argument,
        type,
        false,
        (value, frame) -> {
          Object date = converter.apply(value, frame);
          if (date == null) {
            throw SqlError.unsupported("GREATEST or LEAST of a date and text that is no date");
          }
          return date;
        });
  }

  private static Expression interval(Arguments a) {
    boolean exact =
        a.all().stream()
            .map(Expression::type)
            .allMatch(t -> Types.isNumber(t) && !t.isFloatingPoint());
    a.convert(exact ? Conversions::decimal : Conversions::real).seesNulls().nullable(false);
    Ordering ordering = Ordering.of(a.type(0));
    return a.returns(
        Types.integer(1, false),
        v -> {
          Object value = v.get(0);
          if (value == null) {
            return -1L;
          }
          int passed = 0;
          while (passed + 1 < v.size()
              && (v.get(passed + 1) == null || ordering.compare(v.value(passed + 1), value) <= 0)) {
            passed++;
          }
          return (long) passed;
        });
  }
}
