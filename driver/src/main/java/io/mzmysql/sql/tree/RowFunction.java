package io.mzmysql.sql.tree;

import io.mzmysql.sql.expr.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows of a value that is not NULL. */
public interface RowFunction {
  List<@Nullable Object[]> rows(Object argument, Frame frame);
}
