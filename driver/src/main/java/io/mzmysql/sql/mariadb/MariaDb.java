package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Functions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the binder asks about each operation. For MySQL, every answer leaves things as they are. */
public final class MariaDb {
  /** The name of the operations {@code =}, {@code <} and their like. */
  public static final String COMPARISON = "COMPARISON";

  /** The name of giving one type to the branches of CASE, or to a column of UNION. */
  public static final String MERGE = "MERGING";

  /** These read what JSON_EXTRACT gives as a number. */
  private static final Set<String> OF_NUMBERS =
      Set.of(
          "CAST AS SIGNED",
          "CAST AS UNSIGNED",
          "CAST AS DECIMAL",
          "+",
          "-",
          "*",
          "/",
          "SUM",
          "AVG");

  private MariaDb() {}

  /**
   * The operands as MariaDB converts them.
   *
   * @throws SqlError if the engine is not known to give MariaDB's answer for them
   */
  public static List<Expression> operands(
      String operation, List<Expression> written, Settings settings) {
    if (!settings.dialect().isMariaDb()) {
      return written;
    }
    List<Expression> operands =
        json(operation, FixedBinaries.convert(operation, written, settings), settings);
    AllowList.require(operation, operands);
    return operands;
  }

  /** Refuses a column of UNION whose type or values may not be MariaDB's. */
  public static void requireMergeable(List<Expression> values, Settings settings) {
    if (settings.dialect().isMariaDb()) {
      AllowList.require(MERGE, values);
    }
  }

  /** Binds a function, as {@link Functions#call} does. */
  public static Expression call(String name, List<Expression> written, Settings settings) {
    List<Expression> arguments = operands(name, written, settings);
    Expression own =
        settings.dialect().isMariaDb() ? JsonText.call(name, arguments, settings) : null;
    return own != null ? own : Functions.call(name, arguments, settings);
  }

  /** A cast to a type that only MariaDB has; null for any other. */
  public static @Nullable Expression cast(Expression value, String type, Settings settings) {
    for (FixedBinary form : FixedBinary.values()) {
      if (settings.dialect().isMariaDb() && form.name().equalsIgnoreCase(type)) {
        AllowList.require("CAST AS " + form, List.of(value));
        return FixedBinaries.value(value, form, settings);
      }
    }
    return null;
  }

  /** An expression where it is used by its alias. */
  public static Expression named(Expression value, Settings settings) {
    return settings.dialect().isMariaDb() && JsonText.isExtracted(value)
        ? JsonText.asSpelled(value, settings)
        : value;
  }

  /** Refuses a construct that MariaDB lacks or gives another meaning. */
  public static void refuse(String construct, Settings settings) {
    if (settings.dialect().isMariaDb()) {
      throw refusal(construct);
    }
  }

  static SqlError refusal(String feature) {
    return SqlError.unsupported(feature + " on MariaDB");
  }

  private static List<Expression> json(
      String operation, List<Expression> operands, Settings settings) {
    boolean compares = operation.equals(COMPARISON);
    long extracted = operands.stream().filter(JsonText::isExtracted).count();
    if (compares ? extracted != 1 : !OF_NUMBERS.contains(operation)) {
      return operands;
    }
    boolean asText = compares && operands.stream().allMatch(each -> each.type().isText());
    return operands.stream()
        .map(
            each ->
                !JsonText.isExtracted(each)
                    ? each
                    : asText ? JsonText.asText(each, settings) : JsonText.asNumeral(each, settings))
        .toList();
  }
}
