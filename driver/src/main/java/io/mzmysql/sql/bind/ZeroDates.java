package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.parse.Syntax;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For a DATE or DATETIME column that is NOT NULL, {@code WHERE d IS NULL} also finds zero dates.
 * MySQL applies this only to a whole condition that WHERE joins with AND; MariaDB also under OR,
 * and in ON and HAVING.
 */
final class ZeroDates {
  private final BitSet columns = new BitSet();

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
