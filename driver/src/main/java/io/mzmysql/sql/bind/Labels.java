package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.function.aggregate.Aggregate;
import io.mzmysql.sql.function.aggregate.Aggregates;
import org.jspecify.annotations.Nullable;

/**
 * MIN and MAX of an ENUM. They compare its text, but an index or a temporary table has it by
 * position.
 */
final class Labels {
  private Labels() {}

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

  static Expression position(Expression text, MySqlType labelled) {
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
