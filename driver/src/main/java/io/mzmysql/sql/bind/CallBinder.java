package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.function.Casts;
import io.mzmysql.sql.function.Functions;
import io.mzmysql.sql.function.time.IntervalUnit;
import io.mzmysql.sql.function.time.Intervals;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.TypeSyntax;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Binds scalar functions and casts. */
final class CallBinder {
  private final ExpressionBinder binder;
  private final Environment environment;
  private final Settings settings;

  CallBinder(ExpressionBinder binder, Environment environment) {
    this.environment = environment;
    this.binder = binder;
    this.settings = binder.settings();
  }

  /** Null if the syntax is no call. */
  @Nullable Expression bind(Syntax syntax) {
    if (syntax instanceof Syntax.Call call && call.name().equals("DEFAULT")) {
      MariaDb.refuse("DEFAULT()", settings);
      return ColumnDefaults.of(binder.column((Syntax.Name) call.arguments().get(0)), environment);
    }
    if (syntax instanceof Syntax.Call call
        && settings.dialect().isMariaDb()
        && JsonPieces.BUILDERS.contains(call.name())) {
      return binder.jsonPieces().build(call);
    }
    if (syntax instanceof Syntax.Call call) {
      return call(call.name(), binder.arguments(call.name(), call.arguments()));
    }
    if (syntax instanceof Syntax.KeywordCall call) {
      List<Expression> written = binder.bindAll(call.arguments());
      if (call.name().equals("DATE_ADD") || call.name().equals("DATE_SUB")) {
        environment.binding().wholeTexts.requireNoInterval(call.keyword(), written.get(1));
      }
      Expression result =
          keywordCall(
              call.name(),
              call.keyword(),
              MariaDb.operands(call.name(), call.keyword(), written, settings));
      return settings.dialect().isMariaDb()
              && result.type().hasDate()
              && MariaDb.addsToText(call.name(), written)
          ? Conversions.string(result, settings)
          : result;
    }
    if (syntax instanceof Syntax.Cast cast) {
      return cast(
          binder
              .arguments(cast.type().name().toUpperCase(Locale.ROOT), List.of(cast.value()))
              .get(0),
          cast.type());
    }
    if (syntax instanceof Syntax.Convert convert) {
      return convert(
          binder.admit("CAST AS CHAR", List.of(binder.bind(convert.value()))).get(0),
          convert.characterSet());
    }
    return syntax instanceof Syntax.JsonValue value ? jsonValue(value) : null;
  }

  /** MariaDB's JSON_VALUE is a function like any other. */
  private Expression jsonValue(Syntax.JsonValue value) {
    return settings.dialect().isMariaDb() && value.isPlain()
        ? call("JSON_VALUE", binder.bindAll(List.of(value.document(), value.path())))
        : JsonValue.bind(value, binder);
  }

  private Expression cast(Expression value, TypeSyntax type) {
    Expression own = MariaDb.cast(value, type.name(), settings);
    String operation = "CAST AS " + type.name().toUpperCase(Locale.ROOT);
    if (own != null) {
      return own;
    }
    List<Expression> operands = binder.admit(operation, List.of(value));
    Expression operand = MariaDb.beforeCast(operands.get(0), type.name(), type.length(), settings);
    return MariaDb.result(operation, operands, cast(operand, type, settings), settings);
  }

  static Expression cast(Expression value, TypeSyntax type, Settings settings) {
    Integer length = type.length() < 0 ? null : (int) Math.min(type.length(), Integer.MAX_VALUE);
    Integer scale = type.scale() < 0 ? null : type.scale();
    Expression cast = Casts.cast(value, type.name(), length, scale, type.characterSet(), settings);
    String collation =
        type.binary() ? cast.type().characterSet().binaryCollation().name() : type.collation();
    return collation == null
        ? cast
        : Collations.collate(cast, MariaDb.collation(collation, cast, settings));
  }

  private Expression call(String name, List<Expression> arguments) {
    if (name.equals("ANY_VALUE") && arguments.size() == 1) {
      MariaDb.refuse(name, settings);
      return InnerDigits.through(environment.unlabelled(arguments.get(0)), AnyValue::new);
    }
    if (name.equals("AT TIME ZONE")) {
      MariaDb.refuse(name, settings);
      return environment.binding().instants.inUtc(arguments.get(0), arguments.get(1));
    }
    Expression call = MariaDb.call(name, arguments, settings);
    Slot utc =
        name.equals("UNIX_TIMESTAMP") && !arguments.isEmpty()
            ? environment.binding().instants.forUnixTime(arguments.get(0))
            : null;
    return utc == null ? call : Instants.unixTimestamp(utc, call.type());
  }

  private Expression convert(Expression value, String characterSet) {
    return Casts.cast(value, "CHAR", null, null, characterSet, settings);
  }

  private Expression keywordCall(String name, String keyword, List<Expression> arguments) {
    Expression first = arguments.get(0);
    Expression last = arguments.get(arguments.size() - 1);
    return switch (name) {
      case "DATE_ADD" -> Intervals.add(first, last, IntervalUnit.valueOf(keyword), false, settings);
      case "DATE_SUB" -> Intervals.add(first, last, IntervalUnit.valueOf(keyword), true, settings);
      case "TIMESTAMPADD" ->
          Intervals.add(last, first, IntervalUnit.valueOf(keyword), false, settings);
      case "TIMESTAMPDIFF" ->
          Intervals.difference(IntervalUnit.valueOf(keyword), first, last, settings);
      case "EXTRACT" -> Intervals.extract(IntervalUnit.valueOf(keyword), first, settings);
      case "GET_FORMAT" ->
          Functions.call(
              name, List.of(Literal.text(keyword, settings.collation()), first), settings);
      case "CHAR" -> {
        Expression bytes = Functions.call(name, arguments, settings);
        yield keyword.equalsIgnoreCase("binary") ? bytes : convert(bytes, keyword);
      }
      default -> Functions.call(name + " " + keyword, arguments, settings);
    };
  }
}
