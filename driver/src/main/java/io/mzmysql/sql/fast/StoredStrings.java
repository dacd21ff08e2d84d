package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.Bytes;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Like;
import io.mzmysql.sql.expr.LikePattern;
import io.mzmysql.sql.expr.Not;
import io.mzmysql.sql.expr.Slot;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LIKE and LENGTH over a column's bytes where they lie, with no object for each row. */
final class StoredStrings {
  private static final Set<String> BYTE_COUNTS = Set.of("LENGTH", "OCTET_LENGTH");

  /** What a {@link LikePattern} reads as it is. */
  private static final Set<CharacterSet> MATCHABLE =
      Set.of(CharacterSet.UTF8MB4, CharacterSet.UTF8MB3, CharacterSet.BINARY);

  private StoredStrings() {}

  /** The column that an expression measures; null if it is of no form that is handled here. */
  static @Nullable Slot columnOf(Expression expression) {
    Expression inner = expression instanceof Not not ? not.operand() : expression;
    boolean matches = inner instanceof Like like && like.pattern().constant();
    boolean counts = expression instanceof Call call && BYTE_COUNTS.contains(call.name());
    if ((matches || counts) && inner.children().get(0) instanceof Slot column) {
      MySqlType type = column.type();
      boolean string = (type.isText() || type.isBinary()) && type.collation().fixedBinary() == null;
      boolean readable =
          MATCHABLE.contains(type.characterSet()) || type.characterSet() == CharacterSet.LATIN1;
      return string && (counts || readable) ? column : null;
    }
    return null;
  }

  /** For an expression that has a {@link #columnOf column}, which is not computed. */
  static Kernel kernel(Expression expression, Slot column, Execution execution, Kernel general) {
    return batch -> {
      // The pattern may fail, and then only for a row that reaches it.
      StoredMeasure measure = batch.size() == 0 ? null : measure(expression, execution);
      Values measured = measure == null ? null : batch.measure(column.index(), measure);
      return measured != null ? measured : general.evaluate(batch);
    };
  }

  /** Null for a pattern that is NULL. */
  private static @Nullable StoredMeasure measure(Expression expression, Execution execution) {
    if (expression instanceof Call) {
      return (strings, row) -> strings.length(row);
    }
    Like like = (Like) (expression instanceof Not not ? not.operand() : expression);
    LikePattern pattern = like.compiled().get(execution);
    if (pattern == null) {
      return null;
    }
    CharacterSet set = like.operand().type().characterSet();
    boolean matchable = MATCHABLE.contains(set);
    boolean wanted = expression instanceof Like;
    return (strings, row) -> {
      byte[] array = strings.array();
      int start = strings.offset(row);
      int end = start + strings.length(row);
      boolean found =
          (matchable || Bytes.isAscii(array, start, end))
              ? pattern.matches(array, start, end)
              : pattern.matches(set.decode(array, start, end - start));
      return found == wanted ? 1 : 0;
    };
  }
}
