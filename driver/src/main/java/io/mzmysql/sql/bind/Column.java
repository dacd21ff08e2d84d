package io.mzmysql.sql.bind;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.sql.ResultColumn.Origin;
import io.mzmysql.sql.expr.Expression;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Something that a name in an expression can stand for.
 *
 * @param reader gives its value; a table reads only the columns whose reader was called
 * @param visible whether {@code *} includes it
 * @param keepsSpelling whether a result column is labelled with {@code name} however the query
 *     spells it, as for the views and derived tables that MySQL merges
 */
record Column(
    String name,
    Supplier<Expression> reader,
    boolean visible,
    boolean keepsSpelling,
    @Nullable Origin origin) {

  static Column of(String name, Expression value) {
    return new Column(name, () -> value, true, false, null);
  }

  Expression value() {
    return reader.get();
  }

  boolean isNamed(String other) {
    return NameCase.same(name, other);
  }

  Column map(UnaryOperator<Expression> change) {
    return new Column(name, () -> change.apply(value()), visible, keepsSpelling, origin);
  }
}
