package io.mzmysql.sql.bind;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored column that a declared table serves as text. */
record ColumnText(Expression stored, MySqlType type) implements Expression {
  @Override
  public boolean nullable() {
    return stored.nullable();
  }

  @Override
  public List<Expression> children() {
    return List.of(stored);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new ColumnText(children.get(0), type);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object value = stored.evaluate(frame);
    return value == null ? null : MirroredColumn.text(value, stored.type());
  }
}
