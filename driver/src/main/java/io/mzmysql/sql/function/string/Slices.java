package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.ArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that give a part of a string. */
final class Slices {
  private Slices() {}

  static void register(Registry registry) {
    registry.add("LEFT", 2, a -> end(a, v -> left(Strings.get(v, 0), v.integer(1))));
    registry.add("RIGHT", 2, a -> end(a, v -> right(Strings.get(v, 0), v.integer(1))));
    registry.add("SUBSTRING SUBSTR MID", 2, 3, Slices::substring);
    registry.add(
        "SUBSTRING_INDEX",
        3,
        a -> {
          Collation collation = Strings.follow(a.integer(2), 0, 1);
          return Strings.returning(
              a,
              a.length(0),
              collation,
              v -> delimited(Strings.get(v, 0), Strings.get(v, 1), v.integer(2), collation));
        });
    registry.add("TRIM TRIM-BOTH", 1, 2, a -> trim(a, true, true));
    registry.add("LTRIM", 1, a -> trim(a, true, false));
    registry.add("RTRIM", 1, a -> trim(a, false, true));
    registry.add("TRIM-LEADING", 1, 2, a -> trim(a, true, false));
    registry.add("TRIM-TRAILING", 1, 2, a -> trim(a, false, true));
  }

  private static Expression end(Arguments a, Function<Values, @Nullable String> body) {
    Collation collation = a.integer(1).unify(0);
    return Strings.returning(
        a, Math.min(a.length(0), Strings.knownCount(a, 1, Long.MAX_VALUE)), collation, body);
  }

  private static String left(String chars, long count) {
    return chars.substring(0, Strings.advance(chars, 0, Math.max(0, count)));
  }

  private static String right(String chars, long count) {
    return chars.substring(
        Strings.advance(chars, 0, Math.max(0, Strings.length(chars) - Math.max(0, count))));
  }

  private static Expression substring(Arguments a) {
    Collation collation = a.integer(1, 2).unify(0);
    long length = a.length(0);
    if (a.known(1) instanceof Long start) {
      length =
          start == 0 || start > length || start < -length
              ? 0
              : start < 0 ? -start : length - start + 1;
    }
    return Strings.returning(
        a,
        Math.min(length, Strings.knownCount(a, 2, length)),
        collation,
        v ->
            substring(
                Strings.get(v, 0), v.integer(1), v.size() > 2 ? v.integer(2) : Long.MAX_VALUE));
  }

  private static String substring(String chars, long position, long count) {
    long skipped = position < 0 ? Strings.length(chars) + position : position - 1;
    if (skipped < 0 || count <= 0) {
      return "";
    }
    int start = Strings.advance(chars, 0, skipped);
    return chars.substring(start, Strings.advance(chars, start, count));
  }

  /**
   * Where delimiters overlap, the direction of the search shows; only single bytes go backwards.
   */
  private static String delimited(String chars, String delimiter, long count, Collation collation) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    boolean backwards = count < 0 && collation.characterSet().maxBytes() == 1;
    int step = delimiter.length();
    var found = new ArrayList<Integer>();
    int at = backwards ? chars.lastIndexOf(delimiter) : chars.indexOf(delimiter);
    while (at >= 0 && found.size() != count) {
      found.add(at);
      at =
          backwards ? chars.lastIndexOf(delimiter, at - step) : chars.indexOf(delimiter, at + step);
    }
    if (count > found.size() || count < -found.size()) {
      return chars;
    }
    return count > 0
        ? chars.substring(0, found.get((int) count - 1))
        : chars.substring(found.get((int) (backwards ? -count - 1 : found.size() + count)) + step);
  }

  private static Expression trim(Arguments a, boolean leading, boolean trailing) {
    Collation collation = Strings.follow(a, 0, 1);
    return Strings.returning(
        a,
        a.length(0),
        collation,
        v -> trim(Strings.get(v, 0), v.size() > 1 ? Strings.get(v, 1) : " ", leading, trailing));
  }

  private static String trim(String chars, String removed, boolean leading, boolean trailing) {
    int step = removed.length();
    int start = 0;
    int end = chars.length();
    while (leading && step > 0 && chars.startsWith(removed, start)) {
      start += step;
    }
    while (trailing && step > 0 && end - step >= start && chars.startsWith(removed, end - step)) {
      end -= step;
    }
    return chars.substring(start, end);
  }
}
