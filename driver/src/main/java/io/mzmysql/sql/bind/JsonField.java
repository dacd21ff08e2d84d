package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.BinlogType;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonPath;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Converters;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.JsonNumbers;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.Syntax.Fallback;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes one SQL value out of a document, for a column of JSON_TABLE or for JSON_VALUE.
 *
 * @param inTable whether it is a column; the two differ in what they accept
 * @param onEmpty gives the value, or throws the error, when the path matches nothing
 * @param onError the same, when the match cannot be converted
 */
record JsonField(
    String name,
    JsonPath path,
    MySqlType type,
    boolean inTable,
    Recovery onEmpty,
    Recovery onError) {
  private static final MySqlType TEXT = MySqlType.text(MySqlType.LONG_BYTES, Collation.UTF8MB4_BIN);
  private static final Pattern INTEGER = Pattern.compile("\\s*[-+]?\\d+");
  private static final Pattern TOO_MANY_HOURS =
      Pattern.compile("-?(\\d{8,11}|(839|8[4-9]\\d|9\\d\\d|\\d{4,}):.*)");
  private static final Pattern HAS_TIME = Pattern.compile(".*\\d\\s.*|\\s*[\\dT]+(\\.\\d*)?");

  /** What ON EMPTY or ON ERROR does. */
  @FunctionalInterface
  interface Recovery {
    @Nullable Object from(SqlError error, Frame frame);

    /** The function is asked only for DEFAULT, and makes its value of the literal. */
    static Recovery of(
        Fallback fallback, ExpressionBinder binder, UnaryOperator<Expression> toValue) {
      Syntax given = fallback.value();
      Expression value = given == null ? Literal.NULL : toValue.apply(binder.bind(given));
      return (error, frame) -> {
        if (fallback.fails()) {
          throw error;
        }
        return value.evaluate(frame);
      };
    }
  }

  @Nullable Object read(Json document, Frame frame) {
    List<Json> found = path.find(document);
    if (found.isEmpty()) {
      return onEmpty.from(missing(), frame);
    }
    if (found.size() > 1 && !inTable) {
      return onError.from(
          new SqlError(
              3967,
              "22034",
              "More than one value was found by 'json_value' on the specified path."),
          frame);
    }
    try {
      return convert(
          found.size() > 1 ? new Json.Array(found) : found.get(0), type, name, inTable, frame);
    } catch (SqlError error) {
      if (error.isRefusal()) {
        throw error;
      }
      return onError.from(error, frame);
    }
  }

  static @Nullable Object convert(
      Json json, MySqlType type, String name, boolean inTable, Frame frame) {
    if (json instanceof Json.Null || type.kind() == Kind.JSON) {
      return json instanceof Json.Null ? null : json;
    }
    boolean string = type.isText() || type.isBinary();
    if ((json instanceof Json.Array || json instanceof Json.Members) && (inTable || !string)) {
      throw new SqlError(
          3666, "2203F", "Can't store an array or an object in the scalar column '" + name + "'");
    }
    requireNoAccident(json, type, inTable);
    if (type.kind() == Kind.YEAR && !inTable) {
      return year(json, name, frame);
    }
    if (type.isTemporal() && !inTable) {
      return temporal(json, type, name, frame);
    }
    if (type.isNumeric() && !(json instanceof Json.Text)) {
      Literal scalar = Converters.scalar(json);
      Object number = scalar.value();
      if (number != null && scalar.type().isNumeric()) {
        Object rounded =
            type.isInteger() && number instanceof Double real ? Math.rint(real) : number;
        return new Assignment(scalar.type(), type, name).apply(rounded, frame);
      }
    }
    String text = json.unquoted();
    if (!readsAs(text, json, type, inTable)) {
      throw invalid(type, name);
    }
    Object value =
        new Assignment(TEXT, type, name)
            .apply(type.isFloatingPoint() && text.isEmpty() ? "0" : text, frame);
    if (type.hasDate()
        && value instanceof Long date
        && !TemporalConverters.allowsZeros(date, frame.session().settings().sqlMode())) {
      throw invalid(type, name);
    }
    return value;
  }

  /** The rules on text that are stricter than those of an INSERT. */
  private static boolean readsAs(String text, Json json, MySqlType type, boolean inTable) {
    if (type.isInteger()) {
      return INTEGER.matcher(text).matches();
    } else if (type.isFloatingPoint()) {
      return !text.endsWith(" ");
    } else if (!inTable) {
      return !type.isText() || text.codePointCount(0, text.length()) <= type.length();
    } else if (json instanceof Json.Temporal temporal && type.hasDate()) {
      return temporal.kind != Kind.TIME
          && (type.kind() != Kind.DATE || DateTimes.time(temporal.value) == 0);
    }
    // Past TIME's range, a number would be cut to the largest time.
    return type.kind() != Kind.TIME || !TOO_MANY_HOURS.matcher(text).matches();
  }

  private static void requireNoAccident(Json json, MySqlType type, boolean inTable) {
    JsonNumbers.requireConvertible(json, type);
    if (type.isInteger()
        && json instanceof Json.Decimal decimal
        && (decimal.value.toBigInteger().bitLength() >= Long.SIZE - 1
            || (type.unsigned() && decimal.value.signum() < 0))) {
      throw SqlError.unsupported("a JSON DECIMAL that wraps around as an integer");
    }
    if (inTable
        && (type.isText() || type.isBinary())
        && json instanceof Json.Opaque opaque
        && opaque.typeCode == BinlogType.VARCHAR) {
      throw SqlError.unsupported("bytes within JSON as a string column of JSON_TABLE");
    }
  }

  private static Long year(Json json, String name, Frame frame) {
    Object year = convert(json, MySqlType.BIGINT, name, false, frame);
    if (year instanceof Long number && (number == 0 || (number >= 1901 && number <= 2155))) {
      return number;
    }
    throw invalid(MySqlType.YEAR, name);
  }

  private static Object temporal(Json json, MySqlType type, String name, Frame frame) {
    boolean lacksTime =
        type.kind() == Kind.DATETIME
            && json instanceof Json.Text text
            && !HAS_TIME.matcher(text.value).matches();
    MySqlType exact = Moment.type(type.kind(), Times.MAX_FSP);
    Object value = lacksTime ? null : Converters.between(MySqlType.JSON, exact).apply(json, frame);
    if (value == null) {
      throw invalid(type, name);
    }
    if (!value.equals(Converters.between(exact, type).apply(value, frame))) {
      // MySQL hides the further digits, but compares them.
      throw SqlError.unsupported("JSON_VALUE of a time with more digits than its RETURNING type");
    }
    return value;
  }

  private static SqlError invalid(MySqlType type, String name) {
    return new SqlError(
        3156,
        "22018",
        "Invalid JSON value for CAST to %s from column %s".formatted(type.name(), name));
  }

  private SqlError missing() {
    return inTable
        ? new SqlError(3665, "22035", "Missing value for JSON_TABLE column '" + name + "'")
        : new SqlError(3966, "22035", "No value was found by 'json_value' on the specified path.");
  }
}
