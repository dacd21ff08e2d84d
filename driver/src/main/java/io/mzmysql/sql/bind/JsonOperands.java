package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Subquery;

/** Values of other types where they become JSON. */
final class JsonOperands {
  private JsonOperands() {}

  /**
   * Only a condition that is written in place becomes {@code true} or {@code false}. Out of a view,
   * a derived table, a subquery or an aggregate it is a number.
   */
  static Expression of(Syntax written, Expression value) {
    boolean passedOn =
        written instanceof Syntax.Name
            || written instanceof Syntax.Aggregate
            || written instanceof Syntax.Over
            || (value instanceof Subquery subquery
                && !subquery.exists()
                && written instanceof Syntax.Subquery);
    return passedOn && value.type().equals(MySqlType.BOOLEAN)
        ? Call.unary("number", value, Types.integer(1, false), false, (truth, frame) -> truth)
        : value;
  }

  /** The same for one side of a comparison. */
  static Expression beside(Expression other, Syntax written, Expression value) {
    return isJson(other) ? of(written, value) : value;
  }

  /** Refuses the IN, ANY and ALL in which MySQL's plan decides which side is converted, and how. */
  static void requireComparable(Expression outer, Expression inner, Rows rows, Dialect dialect) {
    if (isJson(outer) == isJson(inner)) {
      return;
    }
    if ((isJson(outer) ? inner : outer).type().equals(MySqlType.BOOLEAN)) {
      throw SqlError.unsupported("comparing JSON with a condition through IN, ANY or ALL");
    }
    if (dialect == Dialect.MYSQL_9 && inner.constant() && inner.type().isText()) {
      throw SqlError.unsupported("JSON IN a subquery that selects constant text, on MySQL 9");
    }
    if (dialect == Dialect.MYSQL_8_0 && (inner.constant() || !readsOnlyTables(rows))) {
      throw SqlError.unsupported(
          "comparing JSON with another type through a subquery that has constants, groups or a derived table, on MySQL 8.0");
    }
  }

  private static boolean readsOnlyTables(Rows rows) {
    return rows.mergeable()
        && rows.asJoin().members().stream()
            .allMatch(member -> member.relation() instanceof Relation.TableScan);
  }

  private static boolean isJson(Expression value) {
    return value.type().kind() == MySqlType.Kind.JSON;
  }
}
