package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation.Aggregation;
import io.mzmysql.sql.tree.Slots;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the expressions after a grouping read its keys, and enforces ONLY_FULL_GROUP_BY. */
final class GroupCheck {
  private final Aggregation aggregation;
  private final Map<Expression, Slot> keys;
  private final From from;
  private final BitSet ungrouped;
  private @Nullable BitSet determined;

  /** The exempt slots may be read whether or not they vary within a group. */
  GroupCheck(Aggregation aggregation, Map<Expression, Slot> keys, BitSet exempt, From from) {
    this.aggregation = aggregation;
    this.keys = keys;
    this.from = from;
    ungrouped = Slots.defined(aggregation.input());
    ungrouped.andNot(exempt);
  }

  Aggregation aggregation() {
    return aggregation;
  }

  /** The error for a column that varies within a group names the clause and the place in it. */
  Expression regroup(Expression value, String clause, int place) {
    return value.rewrite(
        node -> {
          Slot key = node.constant() ? null : keys.get(node);
          if (key != null || node instanceof AnyValue) {
            return key != null ? key : node;
          }
          if (node instanceof Slot slot && varies(slot)) {
            throw notGrouped(from.nameOf(slot.index()), clause, place + 1);
          }
          return null;
        });
  }

  private boolean varies(Slot slot) {
    if (!ungrouped.get(slot.index())) {
      return false;
    }
    if (determined == null) {
      determined =
          aggregation.rollup().isEmpty()
              ? new Dependencies(aggregation.input()).closure(Definition.values(aggregation.keys()))
              : new BitSet();
    }
    return !determined.get(slot.index());
  }

  private SqlError notGrouped(String column, String clause, int number) {
    String mode = "; this is incompatible with sql_mode=only_full_group_by";
    return aggregation.keys().isEmpty()
        ? new SqlError(
            1140,
            "42000",
            ("In aggregated query without GROUP BY, expression #%d of %s contains nonaggregated"
                    + " column '%s'%s")
                .formatted(number, clause, column, mode))
        : new SqlError(
            1055,
            "42000",
            ("Expression #%d of %s is not in GROUP BY clause and contains nonaggregated column '%s'"
                    + " which is not functionally dependent on columns in GROUP BY clause%s")
                .formatted(number, clause, column, mode));
  }
}
