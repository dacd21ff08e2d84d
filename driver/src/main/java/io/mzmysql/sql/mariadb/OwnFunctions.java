package io.mzmysql.sql.mariadb;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Functions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that MariaDB defines otherwise than MySQL. */
final class OwnFunctions {
  private OwnFunctions() {}

  /** Null if the function is none of these. */
  static @Nullable Expression call(String name, List<Expression> arguments, Settings settings) {
    return switch (name) {
      case "TIME_TO_SEC" ->
          arguments.size() == 1
                  && arguments.get(0).type().isTemporal()
                  && arguments.get(0).type().scale() > 0
              ? Seconds.of(new Arguments(name, arguments, settings))
              : null;
      case "REGEXP_SUBSTR", "REGEXP_REPLACE" -> matched(name, arguments, settings);
      case "FORMAT" ->
          arguments.size() == 2 && arguments.get(0).type().isFloatingPoint()
              ? Functions.call(
                  name,
                  List.of(MariaDb.call("ROUND", arguments, settings), arguments.get(1)),
                  settings)
              : null;
      default -> JsonText.call(name, arguments, settings);
    };
  }

  /** Where nothing matches, REGEXP_SUBSTR gives the empty string. */
  private static Expression matched(String name, List<Expression> arguments, Settings settings) {
    Expression found = Functions.call(name, arguments, settings);
    Expression empty = Literal.text("", settings.collation());
    Expression matchesEmpty =
        Functions.call("REGEXP_LIKE", List.of(empty, arguments.get(1)), settings);
    return new Arguments("matched", List.of(arguments.get(0), found, matchesEmpty), settings)
        .seesNulls()
        .nullable()
        .coercibility(found.coercibility())
        .returns(
            found.type(),
            v -> {
              if (v.integer(2) != 0) {
                throw MariaDb.refusal(name + " with a pattern that matches the empty string");
              }
              return v.get(0) == null ? null : Objects.requireNonNullElse(v.get(1), "");
            });
  }
}
