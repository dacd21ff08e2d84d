package io.mzmysql.sql.expr;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates constants ahead of the rows. */
public final class Constants {
  /** Stops an evaluation that asks for more than is known at bind time. */
  private static final class NotKnownYet extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotKnownYet() {
      super(null, null, false, false);
    }
  }

  private static final Frame BIND_TIME =
      new Frame() {
        @Override
        public @Nullable Object slot(int index) {
          throw new NotKnownYet();
        }

        @Override
        public Execution execution() {
          throw new NotKnownYet();
        }
      };

  private Constants() {}

  /** A new node as a literal if its value is known, or evaluated once if it is constant. */
  public static Expression fold(Expression node) {
    if (!node.constant()) {
      return node;
    }
    Literal known = literal(node);
    return known != null ? known : new Once(node);
  }

  /**
   * The value of an expression, if it depends on no row, parameter or session state. One that fails
   * has none: its error belongs to the row that reaches it.
   */
  public static @Nullable Literal literal(Expression node) {
    if (node instanceof Literal literal) {
      return literal;
    }
    if (!isKnown(node)) {
      return null;
    }
    return attempt(frame -> new Literal(node.evaluate(frame), node.type(), node.coercibility()));
  }

  /** Whether the tree is over literals alone and has not already failed to fold. */
  static boolean isKnown(Expression node) {
    if (node instanceof Literal || node instanceof BinaryLiteral) {
      return true;
    }
    List<Expression> children = node.children();
    return !(node instanceof Once)
        && (node instanceof Call || !children.isEmpty())
        && children.stream().allMatch(Constants::isKnown)
        && node.constant();
  }

  static <T> @Nullable T attempt(Function<Frame, @Nullable T> evaluation) {
    try {
      return evaluation.apply(BIND_TIME);
    } catch (NotKnownYet | SqlError later) {
      return null;
    }
  }
}
