package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the strings that are compared with a date. MySQL ignores a zone offset in them. */
final class ComparedDates {
  private static final MySqlType TYPE = MySqlType.dateTime(Times.MAX_FSP);

  private ComparedDates() {}

  /** What is no date counts as the zero date. */
  static Expression lenient(Expression operand) {
    MySqlType from = operand.type();
    if (from.isTemporal() || from.kind() == Kind.NULL) {
      return Conversions.dateTime(operand);
    }
    return Call.unary(
        "date or zero",
        operand,
        TYPE,
        false,
        (value, frame) ->
            Objects.requireNonNullElse(read(ValueText.of(value, from), frame), DateTimes.ZERO));
  }

  /** In a plain comparison a constant must be a date, and other text takes the date's type. */
  static Expression strict(Expression operand, Expression other) {
    MySqlType from = operand.type();
    if (from.isTemporal() || from.kind() == Kind.NULL) {
      return operand;
    }
    if (!operand.constant()) {
      return (other.type().kind() == Kind.DATE && !other.constant())
          ? Conversions.to(lenient(operand), MySqlType.DATE)
          : operand;
    }
    String expected = other.type().name().toUpperCase(Locale.ROOT);
    return Call.unary(
        "date or error",
        operand,
        TYPE,
        false,
        (value, frame) -> {
          String text = ValueText.of(value, from);
          Long date = read(text, frame);
          if (date == null) {
            throw new SqlError(1525, "HY000", "Incorrect %s value: '%s'".formatted(expected, text));
          }
          return date;
        });
  }

  private static @Nullable Long read(String text, Frame frame) {
    Moment local = TemporalParser.dateTime(text);
    if (local == null) {
      return null;
    }
    long date = local.value();
    return DateTimes.isValid(date)
            || TemporalConverters.isAllowed(date, frame.session().settings().sqlMode())
        ? date
        : null;
  }
}
