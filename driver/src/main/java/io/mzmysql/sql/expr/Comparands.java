package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Ordering.Domain;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Operands that have been converted, by MySQL's rules for comparison, to share one ordering. */
public record Comparands(List<Expression> operands, Ordering ordering) {
  public Expression get(int index) {
    return operands.get(index);
  }

  static Comparands ofPair(Expression left, Expression right, String operation) {
    List<MySqlType> types = List.of(left.type(), right.type());
    if (types.stream().anyMatch(MySqlType::isTemporal)
        && types.stream().anyMatch(type -> type.kind() == Kind.YEAR)) {
      throw SqlError.unsupported("comparing a YEAR with a date or time");
    }
    Expression a = ColumnConstants.adapt(left, right);
    Expression b = ColumnConstants.adapt(right, left);
    Domain domain = isJson(a) || isJson(b) ? Domain.JSON : domain(List.of(a, b));
    if (isDecimalBesideText(a, b) || isDecimalBesideText(b, a)) {
      domain = Domain.DECIMAL;
    }
    if (domain == Domain.DATETIME) {
      return convert(
          List.of(ComparedDates.strict(a, b), ComparedDates.strict(b, a)), domain, operation);
    }
    return convert(List.of(a, b), domain, operation);
  }

  /** Here MySQL keeps the digits that a DOUBLE would lose. IN and BETWEEN do not. */
  private static boolean isDecimalBesideText(Expression number, Expression text) {
    return number.type().kind() == Kind.DECIMAL
        && !number.constant()
        && text.type().isText()
        && text.constant();
  }

  static Comparands ofRange(Expression operand, Expression low, Expression high) {
    List<Expression> all =
        List.of(operand, ColumnConstants.adapt(low, operand), ColumnConstants.adapt(high, operand));
    boolean alike = all.get(1).type().kind() == all.get(2).type().kind();
    if (operand.type().kind() == Kind.TIME && !alike && (low.constant() || high.constant())) {
      throw SqlError.unsupported("a TIME between bounds of different types");
    }
    return convert(all, domain(all), "between");
  }

  static Comparands ofCase(Expression operand, Expression candidate) {
    List<Expression> pair = List.of(operand, candidate);
    Domain domain = domain(pair);
    if (!operand.type().hasDate() && (domain == Domain.DATETIME || domain == Domain.TEXT)) {
      domain = operand.type().kind() == Kind.TIME ? Domain.TIME : Domain.TEXT;
    }
    return domain == Domain.SIGNED ? bits(pair) : convert(pair, domain, "case");
  }

  /** One group for each way in which some items compare with the operand, which leads each. */
  static List<Comparands> ofList(Expression operand, List<Expression> items) {
    Map<Domain, List<Expression>> groups = new EnumMap<>(Domain.class);
    for (Expression written : items) {
      Expression item =
          operand.type().kind() == Kind.YEAR ? written : ColumnConstants.adapt(written, operand);
      Domain domain = isJson(operand) ? Domain.JSON : domain(List.of(operand, item));
      groups.computeIfAbsent(domain, key -> new ArrayList<>(List.of(operand))).add(item);
    }
    if (groups.size() > 1 && groups.containsKey(Domain.DATETIME) && !operand.type().hasDate()) {
      throw SqlError.unsupported("IN over dates mixed with other types");
    }
    boolean sorted = groups.size() == 1 && items.stream().allMatch(Expression::constant);
    return groups.entrySet().stream()
        .map(
            group ->
                (group.getKey() == Domain.SIGNED && !sorted)
                    ? bits(group.getValue())
                    : convert(group.getValue(), group.getKey(), " IN "))
        .toList();
  }

  /** The digits after the point when the type is read as a DOUBLE. */
  static int scale(MySqlType type) {
    return Types.isNumber(type) || type.isTemporal() ? type.scale() : MySqlType.FLOATING;
  }

  /** SIGNED stands for all integers here, and TEXT for all strings. */
  private static Domain domain(List<Expression> operands) {
    boolean anyNumber = operands.stream().anyMatch(operand -> Types.isNumber(operand.type()));
    List<MySqlType> types =
        operands.stream()
            .map(
                operand ->
                    anyNumber && operand instanceof BinaryLiteral
                        ? MySqlType.BIGINT
                        : operand.type())
            .filter(type -> type.kind() != Kind.NULL)
            .toList();
    if (types.stream().allMatch(Types::isIntegral)) {
      return Domain.SIGNED;
    }
    if (types.stream().allMatch(type -> Types.isIntegral(type) || type.kind() == Kind.DECIMAL)) {
      return Domain.DECIMAL;
    }
    if (anyNumber) {
      return Domain.DOUBLE;
    }
    if (types.stream().anyMatch(MySqlType::hasDate)) {
      return Domain.DATETIME;
    }
    return types.stream().allMatch(type -> type.kind() == Kind.TIME) ? Domain.TIME : Domain.TEXT;
  }

  private static Comparands convert(List<Expression> operands, Domain domain, String operation) {
    return switch (domain) {
      case SIGNED, UNSIGNED -> integers(operands);
      case DECIMAL -> each(operands, Conversions::decimal);
      case DOUBLE -> each(operands, Conversions::real);
      case DATETIME -> each(operands, ComparedDates::lenient);
      case TIME ->
          each(
              operands,
              time ->
                  time instanceof ShownTime && operation.equals(" IN ")
                      ? time
                      : Conversions.time(time));
      case JSON -> each(operands, operand -> Conversions.to(operand, MySqlType.JSON));
      case TEXT, BINARY -> {
        Collations.Derived collation = Collations.forComparison(operands, operation);
        yield each(operands, operand -> Collations.adopt(operand, collation));
      }
    };
  }

  /** Where MySQL tests integers for equality one by one, it has no regard for their signedness. */
  private static Comparands bits(List<Expression> operands) {
    return each(
        operands,
        operand -> Types.isIntegral(operand.type()) ? operand : Conversions.integer(operand));
  }

  /** Signed and unsigned 64-bit values need DECIMAL only if both extremes can occur. */
  private static Comparands integers(List<Expression> operands) {
    List<Expression> numbers = bits(operands).operands();
    if (numbers.stream().noneMatch(number -> mayUseTopBit(number, true))) {
      boolean unsigned = Ordering.of(numbers.get(0).type()).domain() == Domain.UNSIGNED;
      if (!unsigned || numbers.stream().anyMatch(number -> mayUseTopBit(number, false))) {
        return new Comparands(numbers, Ordering.of(MySqlType.BIGINT));
      }
    }
    if (numbers.stream().noneMatch(number -> mayUseTopBit(number, false))) {
      return new Comparands(numbers, Ordering.of(MySqlType.BIGINT_UNSIGNED));
    }
    return each(numbers, Conversions::decimal);
  }

  private static boolean mayUseTopBit(Expression number, boolean unsigned) {
    MySqlType type = number.type();
    if (type.unsigned() != unsigned) {
      return false;
    }
    if (number instanceof Literal literal) {
      return literal.value() instanceof Long value && value < 0;
    }
    return !unsigned || Ordering.of(type).domain() == Domain.UNSIGNED;
  }

  private static Comparands each(List<Expression> operands, UnaryOperator<Expression> conversion) {
    List<Expression> converted = operands.stream().map(conversion).toList();
    return new Comparands(converted, Ordering.of(converted.get(0).type()));
  }

  private static boolean isJson(Expression operand) {
    return operand.type().kind() == Kind.JSON;
  }
}
