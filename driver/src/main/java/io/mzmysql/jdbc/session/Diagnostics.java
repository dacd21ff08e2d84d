package io.mzmysql.jdbc.session;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The warnings and the error of a session's previous statement, for SHOW WARNINGS. */
public final class Diagnostics {
  private @Nullable Request previous;
  private @Nullable Request current;

  void begin(Request request) {
    previous = current;
    current = request;
  }

  /** The conditions, which stay for the next statement to ask about too. */
  public List<SQLException> keep() {
    current = previous;
    return conditions();
  }

  boolean hasError() {
    return previous != null && previous.error() != null;
  }

  List<SQLException> conditions() {
    List<SQLException> conditions = new ArrayList<>();
    if (previous != null) {
      for (SQLWarning warning = previous.warnings();
          warning != null;
          warning = warning.getNextWarning()) {
        conditions.add(warning);
      }
      if (previous.error() != null) {
        conditions.add(previous.error());
      }
    }
    return conditions;
  }
}
