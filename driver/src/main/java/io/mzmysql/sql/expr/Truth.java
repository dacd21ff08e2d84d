package io.mzmysql.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL's truth values: the integers 1 and 0, and NULL. */
public final class Truth {
  public static final Long TRUE = 1L;
  public static final Long FALSE = 0L;

  private Truth() {}

  public static Long of(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Whether the value of a {@link Operators#condition} keeps its row. */
  public static boolean holds(@Nullable Object condition) {
    return condition != null && (Long) condition != 0;
  }

  /** AND when FALSE decides, OR when TRUE does. */
  static @Nullable Long combine(List<Expression> conditions, boolean deciding, Frame frame) {
    boolean unknown = false;
    for (int i = 0; i < conditions.size(); i++) {
      Object value = conditions.get(i).evaluate(frame);
      if (value == null) {
        unknown = true;
      } else if (holds(value) == deciding) {
        return of(deciding);
      }
    }
    return unknown ? null : of(!deciding);
  }
}
