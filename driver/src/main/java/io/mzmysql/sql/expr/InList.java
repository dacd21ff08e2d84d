package io.mzmysql.sql.expr;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * IN over a list whose items share one {@link Ordering} with the operand.
 *
 * @param keys the items' keys, with null for NULL; absent unless the items are all constant and
 *     have one key each
 */
public record InList(
    Expression operand,
    List<Expression> items,
    Ordering ordering,
    @Nullable Prepared<Set<@Nullable Object>> keys)
    implements Condition {

  InList(Expression operand, List<Expression> items, Ordering ordering) {
    this(
        operand,
        items,
        ordering,
        items.stream().allMatch(Expression::constant)
                && !ExtendedHangul.isAmbiguousUnder(ordering.collation())
            ? new Prepared<>(items, frame -> keysOf(items, ordering, frame))
            : null);
  }

  @Override
  public List<Expression> children() {
    return Stream.concat(Stream.of(operand), items.stream()).toList();
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new InList(children.get(0), children.subList(1, children.size()), ordering);
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object value = operand.evaluate(frame);
    if (value == null) {
      return null;
    }
    Set<@Nullable Object> known = keys == null ? null : keys.get(frame);
    if (known == null) {
      return search(value, frame);
    }
    if (known.contains(ordering.key(value))) {
      return Truth.TRUE;
    }
    return known.contains(null) ? null : Truth.FALSE;
  }

  private @Nullable Object search(Object value, Frame frame) {
    Long missing = Truth.FALSE;
    for (Expression item : items) {
      Object candidate = item.evaluate(frame);
      if (candidate == null) {
        missing = null;
      } else if (ordering.same(value, candidate)) {
        return Truth.TRUE;
      }
    }
    return missing;
  }

  private static Set<@Nullable Object> keysOf(List<Expression> items, Ordering order, Frame frame) {
    Set<@Nullable Object> keys = new HashSet<>();
    for (Expression item : items) {
      Object value = item.evaluate(frame);
      keys.add(value == null ? null : order.key(value));
    }
    return keys;
  }
}
