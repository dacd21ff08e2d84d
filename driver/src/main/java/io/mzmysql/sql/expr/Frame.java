package io.mzmysql.sql.expr;

import org.jspecify.annotations.Nullable;

/** What an expression reads while it is evaluated. */
public interface Frame {
  /** The current value of an input. */
  @Nullable Object slot(int index);

  Execution execution();

  default SessionContext session() {
    return execution().session();
  }
}
