package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.function.aggregate.Aggregates;
import io.mzmysql.sql.tree.Definition;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * MIN and MAX of an ENUM. They compare its text, but an index or a temporary table has it by
 * position.
 */
final class Labels {
  /** The type of the ENUM, by the index of a slot that holds its MIN or MAX. */
  private final Map<Integer, MySqlType> extremes = new HashMap<>();

  /** Notes an aggregate, or a derived table's copy of one. */
  Definition note(Definition definition) {
    Expression value = definition.value();
    MySqlType labelled = value instanceof Slot slot ? extremes.get(slot.index()) : extremeOf(value);
    if (labelled != null) {
      extremes.put(definition.slot().index(), labelled);
    }
    return definition;
  }

  /** What to sort by in place of a value; null unless it is such a MIN or MAX. */
  @Nullable Expression sortKey(Expression value) {
    MySqlType labelled = value instanceof Slot slot ? extremes.get(slot.index()) : null;
    return labelled == null ? null : position(value, labelled);
  }

  /** The type of the ENUM, if the aggregate is its MIN or MAX. */
  static @Nullable MySqlType extremeOf(Expression aggregate) {
    boolean extreme =
        aggregate instanceof Aggregate call
            && (call.name().equals("MIN") || call.name().equals("MAX"))
            && call.children().get(0) instanceof Conversion text
            && text.operand().type().kind() == MySqlType.Kind.ENUM;
    return extreme ? column(aggregate).type() : null;
  }

  static Expression column(Expression extreme) {
    return extreme.children().get(0).children().get(0);
  }

  private static Expression position(Expression text, MySqlType labelled) {
    return Call.unary(
        "position in " + labelled,
        text,
        MySqlType.INT,
        false,
        (label, frame) -> labelled.labels().indexOf(label) + 1L);
  }

  static Aggregate byPosition(Aggregate extreme) {
    return Aggregates.extremeLabel(extreme, column(extreme));
  }
}
