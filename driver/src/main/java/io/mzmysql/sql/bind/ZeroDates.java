package io.mzmysql.sql.bind;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.parse.Syntax;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For a DATE or DATETIME column that is NOT NULL, {@code WHERE d IS NULL} also finds zero dates.
 * MySQL applies this only to a whole condition that WHERE joins with AND; MariaDB also under OR,
 * and in ON and HAVING. And MySQL's temporary tables make a zero date of one that sql_mode forbids.
 */
final class ZeroDates {
  private final BitSet columns = new BitSet();
  private boolean usesTable;

  /** Notes whether MySQL passes some rows of the statement through a temporary table. */
  void stores(boolean inTable) {
    usesTable |= inTable;
  }

  /** A column of the result, which refuses a date that a temporary table may have changed. */
  Expression checked(Expression value, SqlMode mode) {
    if (!usesTable || !value.type().hasDate() || value.type().kind() == Kind.TIMESTAMP) {
      return value;
    }
    return Call.unary(
        "allowed date",
        value,
        value.type(),
        false,
        (date, frame) -> {
          long packed = (Long) date;
          if (!DateTimes.isValid(packed)
              && packed != DateTimes.ZERO
              && !TemporalConverters.isAllowed(packed, mode)) {
            throw SqlError.unsupported(
                "grouping, UNION, windows and their like over a date that sql_mode forbids, such as 2021-00-00");
          }
          return date;
        });
  }

  /** Notes a column of a table, stored or temporary, before any outer join makes it nullable. */
  Slot column(Slot slot) {
    Kind kind = slot.type().kind();
    if (!slot.nullable() && (kind == Kind.DATE || kind == Kind.DATETIME)) {
      columns.set(slot.index());
    }
    return slot;
  }

  /** The condition under that rule; null if the rule does not apply. */
  @Nullable Expression rewrite(Syntax condition, Scope scope) {
    Column column =
        tested(condition) instanceof Syntax.Name name
            ? scope.names().find(name, scope.clause())
            : null;
    if (column == null
        || (column.keepsSpelling() && !scope.environment().settings().dialect().isMariaDb())
        || !(column.value() instanceof Slot slot)
        || !columns.get(slot.index())) {
      return null;
    }
    Expression zero =
        Comparisons.compare(
            Comparison.Operator.EQUAL, slot, Literal.of(DateTimes.ZERO, slot.type()));
    return slot.nullable() ? Operators.or(List.of(Operators.isNull(slot), zero)) : zero;
  }

  private static @Nullable Syntax tested(Syntax condition) {
    if (condition instanceof Syntax.Operation test && test.operator().equals("IS NULL")) {
      return test.operands().get(0);
    }
    return condition instanceof Syntax.Call call
            && call.name().equals("ISNULL")
            && call.arguments().size() == 1
        ? call.arguments().get(0)
        : null;
  }
}
