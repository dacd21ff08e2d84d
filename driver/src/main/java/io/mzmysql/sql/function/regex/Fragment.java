package io.mzmysql.sql.function.regex;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A part of a pattern.
 *
 * @param longest the most chars that it can match, which bounds a look-behind
 * @param link makes its steps, given the step that follows them
 * @param single the characters that it matches, if it always matches just one
 */
record Fragment(long longest, UnaryOperator<Step> link, @Nullable IntPredicate single) {
  /** More than any count or length that ICU allows. */
  static final int UNBOUNDED = 1 << 24;

  static final Fragment EMPTY = new Fragment(0, next -> next);

  Fragment {
    longest = Math.min(longest, UNBOUNDED);
  }

  Fragment(long longest, UnaryOperator<Step> link) {
    this(longest, link, null);
  }

  static Fragment sequence(List<Fragment> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    return new Fragment(
        parts.stream().mapToLong(Fragment::longest).sum(),
        next -> {
          Step first = next;
          for (int i = parts.size() - 1; i >= 0; i--) {
            first = parts.get(i).before(first);
          }
          return first;
        });
  }

  static Fragment anyOf(List<Fragment> choices) {
    if (choices.size() == 1) {
      return choices.get(0);
    }
    return new Fragment(
        choices.stream().mapToLong(Fragment::longest).max().orElseThrow(),
        next -> {
          Step first = choices.get(choices.size() - 1).before(next);
          for (int i = choices.size() - 2; i >= 0; i--) {
            Step preferred = choices.get(i).before(next);
            Step other = first;
            first = machine -> machine.choose(preferred, other);
          }
          return first;
        });
  }

  Step before(Step next) {
    return link.apply(next);
  }
}
