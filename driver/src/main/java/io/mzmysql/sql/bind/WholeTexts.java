package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.Subquery;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Follows the text that MariaDB takes to have no decimals. It rounds what it computes from such
 * text: {@code CAST(1.5 AS CHAR) + 0} is 2.
 */
final class WholeTexts {
  private static final Set<String> SOURCES =
      Set.of("DATE_FORMAT", "TIME_FORMAT", "MONTHNAME", "DAYNAME", "INET_NTOA", "GROUP_CONCAT");
  private static final Set<String> ARITHMETIC =
      Set.of("+", "-", "*", "/", "%", "MOD", "ABS", "SUM", "AVG");

  private static final Set<String> COMPARISONS =
      Set.of(MariaDb.COMPARISON, "IN", "BETWEEN", "CASE");

  private final Settings settings;
  private final Set<Expression> noted = new HashSet<>();

  WholeTexts(Settings settings) {
    this.settings = settings;
  }

  Expression note(Syntax written, Expression value) {
    if (settings.dialect().isMariaDb()
        && value.type().isText()
        && (isSource(written) || isEmptyChoice(written, value))) {
      noted.add(value);
    }
    return value;
  }

  void note(Slot slot, Expression value) {
    if (isAffected(value)) {
      noted.add(slot);
    }
  }

  /** The operands of an operation, with a refusal for the values that MariaDB would round. */
  List<Expression> checked(String operation, List<Expression> operands) {
    return ARITHMETIC.contains(operation) && operands.stream().anyMatch(this::isAffected)
        ? MariaDb.wholeNumbers(operation, operands, this::isAffected, settings)
        : operands;
  }

  /** As an interval of seconds, such text gives the sum no digits of a second. */
  void requireNoInterval(String unit, Expression count) {
    if (unit.equals("SECOND") && isAffected(count)) {
      MariaDb.refuse(
          "the text of CAST, DATE_FORMAT or GROUP_CONCAT as an interval of seconds", settings);
    }
  }

  /** Likewise where such text is compared with a number. */
  List<Expression> compared(String operation, List<Expression> operands) {
    return COMPARISONS.contains(operation)
            && operands.stream().anyMatch(this::isAffected)
            && operands.stream().anyMatch(each -> each.type().isNumeric())
        ? MariaDb.wholeNumbers(operation, operands, each -> false, settings)
        : operands;
  }

  /** A window function may pass such text on. */
  private boolean isSource(Syntax written) {
    return written instanceof Syntax.Cast
        || (written instanceof Syntax.Over && !noted.isEmpty())
        || (written instanceof Syntax.Call call && SOURCES.contains(call.name()))
        || (written instanceof Syntax.Aggregate all && SOURCES.contains(all.name()));
  }

  private static boolean isEmptyChoice(Syntax written, Expression value) {
    return value.type().length() == 0
        && (written instanceof Syntax.Call || written instanceof Syntax.Case);
  }

  private boolean isAffected(Expression value) {
    return !noted.isEmpty()
        && value.type().isText()
        && (noted.contains(value)
            || (value instanceof Subquery subquery && isAffected(subquery.value()))
            || value.children().stream().anyMatch(this::isAffected));
  }
}
