package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Functions;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the binder asks about each operation. For MySQL, every answer leaves things as they are. */
public final class MariaDb {
  /** The name of the operations {@code =}, {@code <} and their like. */
  public static final String COMPARISON = "COMPARISON";

  /** The name of giving one type to the branches of CASE, or to a column of UNION. */
  public static final String MERGE = "MERGING";

  private MariaDb() {}

  /**
   * The operands as MariaDB converts them.
   *
   * @throws SqlError if the engine is not known to give MariaDB's answer for them
   */
  public static List<Expression> operands(
      String operation, String unit, List<Expression> written, Settings settings) {
    if (!settings.dialect().isMariaDb()) {
      return written;
    }
    List<Expression> operands =
        Coercions.apply(operation, FixedBinaries.convert(operation, written, settings), settings);
    List<Operand> kinds = AllowList.require(operation, unit, operands);
    return IntStream.range(0, operands.size())
        .mapToObj(i -> Guards.operand(operation, operands.get(i), kinds.get(i), operands, settings))
        .map(operand -> unit.equals("YEAR") ? Guards.years(operand, settings) : operand)
        .toList();
  }

  /** An operation that was bound over those operands, with MariaDB's type and digits. */
  public static Expression result(
      String operation, List<Expression> operands, Expression bound, Settings settings) {
    return settings.dialect().isMariaDb()
        ? Results.of(operation, operands, bound, settings)
        : bound;
  }

  /** The operands of arithmetic on text that MariaDB takes to have no decimals. */
  public static List<Expression> wholeNumbers(
      String operation, List<Expression> operands, Settings settings) {
    return Guards.wholeNumbers(operation, operands, settings);
  }

  /** A computed column of a statement's result, as it is sent. */
  public static Expression sent(Expression value, Settings settings) {
    return settings.dialect().isMariaDb() ? Results.sent(value) : value;
  }

  /** Refuses a column of UNION whose type or values may not be MariaDB's. */
  public static void requireMergeable(List<Expression> values, Settings settings) {
    if (settings.dialect().isMariaDb()) {
      AllowList.require(MERGE, "", values);
    }
  }

  /** Binds a function, as {@link Functions#call} does. */
  public static Expression call(String name, List<Expression> written, Settings settings) {
    List<Expression> arguments = operands(name, "", written, settings);
    Expression own =
        settings.dialect().isMariaDb() ? JsonText.call(name, arguments, settings) : null;
    return own != null
        ? own
        : result(name, arguments, Functions.call(name, arguments, settings), settings);
  }

  /** A cast to a type that only MariaDB has; null for any other. */
  public static @Nullable Expression cast(Expression value, String type, Settings settings) {
    for (FixedBinary form : FixedBinary.values()) {
      if (settings.dialect().isMariaDb() && form.name().equalsIgnoreCase(type)) {
        AllowList.require("CAST AS " + form, "", List.of(value));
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

  /** What a column sorts by. MariaDB sorts the names in information_schema without their case. */
  public static Expression sortKey(Expression column, String database, Settings settings) {
    return settings.dialect().isMariaDb()
            && database.equalsIgnoreCase("information_schema")
            && column.type().isText()
            && column.type().characterSet() == CharacterSet.UTF8MB3
        ? Collations.collate(column, "utf8mb3_general_ci")
        : column;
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
}
