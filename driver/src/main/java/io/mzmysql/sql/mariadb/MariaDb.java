package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Functions;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.WindowSyntax;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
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
    if (unit.equals("MICROSECOND") && addsToText(operation, operands)) {
      throw refusal("adding microseconds to text");
    }
    List<Operand> kinds = AllowList.require(operation, unit, operands);
    return IntStream.range(0, operands.size())
        .mapToObj(i -> Guards.operand(operation, operands, i, kinds.get(i), settings))
        .map(operand -> unit.equals("YEAR") ? DateGuards.years(operand, settings) : operand)
        .toList();
  }

  /** An operation that was bound over those operands, with MariaDB's type and digits. */
  public static Expression result(
      String operation, List<Expression> operands, Expression bound, Settings settings) {
    return settings.dialect().isMariaDb()
        ? Results.of(operation, operands, bound, settings)
        : bound;
  }

  /**
   * The operands of an operation on text that MariaDB takes to have no decimals.
   *
   * @param computedWith tells the text that becomes a DOUBLE without decimals
   */
  public static List<Expression> wholeNumbers(
      String operation,
      List<Expression> operands,
      Predicate<Expression> computedWith,
      Settings settings) {
    List<Expression> checked = NumberGuards.wholeNumbers(operation, operands, settings);
    return IntStream.range(0, operands.size())
        .mapToObj(
            i ->
                computedWith.test(operands.get(i))
                    ? Conversions.to(checked.get(i), Types.real(0))
                    : checked.get(i))
        .toList();
  }

  /** Whether it adds an interval to a date that is text, and so gives text. */
  public static boolean addsToText(String operation, List<Expression> operands) {
    return switch (operation) {
      case "DATE_ADD", "DATE_SUB" -> operands.get(0).type().isText();
      case "TIMESTAMPADD" -> operands.get(1).type().isText();
      default -> false;
    };
  }

  /** The two sides of an equality. */
  public static List<Expression> equated(List<Expression> pair, Settings settings) {
    return settings.dialect().isMariaDb()
        ? List.of(
            NumberGuards.sought(pair.get(0), pair.get(1), settings),
            NumberGuards.sought(pair.get(1), pair.get(0), settings))
        : pair;
  }

  /** A subquery's value as the argument of a function or an operator. */
  public static Expression ofSubquery(Expression value, Settings settings) {
    return settings.dialect().isMariaDb() ? NumberGuards.ofSubquery(value, settings) : value;
  }

  /** The answer of IN, ANY or ALL where MariaDB may overlook a NULL. */
  public static Expression known(Expression answer, Settings settings) {
    return new Arguments("known", List.of(answer), settings)
        .seesNulls()
        .returns(
            answer.type(),
            v -> {
              if (v.get(0) == null) {
                throw refusal(
                    "NOT IN, ANY or ALL that meets NULL with a UNION, or among the dates or times of a subquery that groups");
              }
              return v.get(0);
            });
  }

  /** A quotient that an aggregate takes, where the order of a join decides if it is rounded. */
  public static Expression roundedByPlan(Expression quotient, Settings settings) {
    return Guards.only(
        quotient,
        number -> ((BigDecimal) number).stripTrailingZeros().scale() <= quotient.type().scale(),
        "a quotient without ROUND around it in an aggregate over these groups of a join",
        settings);
  }

  /** A computed column of a statement's result, as it is sent. */
  public static Expression sent(Expression value, Settings settings) {
    return settings.dialect().isMariaDb() ? Results.sent(value) : value;
  }

  /** The values of a column of UNION, as they decide its type. */
  public static List<Expression> united(List<Expression> values, Settings settings) {
    if (!settings.dialect().isMariaDb()) {
      return values;
    }
    AllowList.require(MERGE, "", values);
    return Choices.merged(values);
  }

  /** Binds a function, as {@link Functions#call} does. */
  public static Expression call(String name, List<Expression> written, Settings settings) {
    List<Expression> arguments = operands(name, "", written, settings);
    Expression own =
        settings.dialect().isMariaDb() ? OwnFunctions.call(name, arguments, settings) : null;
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

  /** The operand of a cast to the type, which has so many digits of a second if it has any. */
  public static Expression beforeCast(
      Expression value, String type, long digits, Settings settings) {
    boolean hasSeconds =
        type.equals("DATETIME") || (type.equals("TIME") && value.type().isTemporal());
    return settings.dialect().isMariaDb() && hasSeconds && digits < Times.MAX_FSP
        ? Seconds.cut(value, (int) Math.max(0, digits))
        : value;
  }

  /** The collation that a COLLATE clause after the text names. */
  public static String collation(String name, Expression text, Settings settings) {
    if (!settings.dialect().isMariaDb()) {
      return name;
    }
    if (name.contains("_0900_") && settings.dialect() == Dialect.MARIADB_10) {
      throw refusal("the collation " + name);
    }
    boolean anySet = name.toLowerCase(Locale.ROOT).startsWith("uca1400_");
    return Collations.named(anySet ? text.type().characterSet() + "_" + name : name)
        .onMariaDb()
        .name();
  }

  /** Refuses the window functions that MariaDB rejects and MySQL answers. */
  public static void checkWindow(Syntax.Call call, WindowSyntax window, Settings settings) {
    boolean ranks = call.name().endsWith("RANK") || call.name().equals("CUME_DIST");
    if (ranks && window.order().isEmpty()) {
      refuse(call.name() + " without ORDER BY", settings);
    }
    if (window.extent() != null
        && (ranks || List.of("ROW_NUMBER", "NTILE").contains(call.name()))) {
      refuse(call.name() + " with a frame", settings);
    }
    if (call.arguments().size() > 2) {
      refuse(call.name() + " with a default", settings);
    }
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
