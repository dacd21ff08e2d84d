package io.mzmysql.sql.function.string;

import static io.mzmysql.sql.function.Registry.MANY;

import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that join strings, or pick among them. */
final class Concatenations {
  private Concatenations() {}

  static void register(Registry registry) {
    registry.add(
        "CONCAT",
        1,
        MANY,
        a -> {
          Collation collation = a.unify();
          return Strings.returning(a, totalLength(a, 0), collation, v -> join(v, "", 0, -1));
        });
    registry.add(
        "CONCAT_WS",
        2,
        MANY,
        a -> {
          Collation collation = a.seesNulls().unify();
          return Strings.returning(
              a,
              totalLength(a, 1) + a.length(0) * (a.size() - 2),
              collation,
              v -> v.get(0) == null ? null : join(v, Strings.get(v, 0), 1, -1));
        });
    registry.add(
        "MAKE_SET",
        2,
        MANY,
        a -> {
          Collation collation = a.convert(Conversions::integer, 0).seesNulls().unify(afterFirst(a));
          return Strings.returning(
              a,
              totalLength(a, 1) + a.size() - 2,
              collation,
              v -> v.get(0) == null ? null : join(v, ",", 1, v.integer(0)));
        });
    registry.add(
        "ELT",
        2,
        MANY,
        a -> {
          Collation collation = a.integer(0).seesNulls().unify(afterFirst(a));
          long longest = Arrays.stream(afterFirst(a)).mapToLong(a::length).max().orElseThrow();
          return a.nullable()
              .returns(
                  Types.string(longest, collation),
                  v ->
                      v.get(0) instanceof Long n && n >= 1 && n < v.size()
                          ? v.get(n.intValue())
                          : null);
        });
    registry.add(
        "EXPORT_SET",
        3,
        5,
        a -> {
          Collation collation = a.convert(Conversions::integer, 0).integer(4).unify(1, 2, 3);
          long separator = a.size() > 3 ? a.length(3) : 1;
          return Strings.returning(
              a,
              Long.SIZE * Math.max(a.length(1), a.length(2)) + (Long.SIZE - 1) * separator,
              collation,
              Concatenations::exportSet);
        });
  }

  /** Joins the strings from a position on that are not NULL and whose bit is set. */
  private static @Nullable String join(Values v, String separator, int first, long bits) {
    var joined = new StringJoiner(separator);
    for (int i = first; i < v.size(); i++) {
      boolean chosen = bits == -1 || (i - first < Long.SIZE && ((bits >>> (i - first)) & 1) != 0);
      if (chosen && v.get(i) != null) {
        joined.add(Strings.get(v, i));
      }
    }
    return Strings.fits(joined.length(), v) ? joined.toString() : null;
  }

  private static String exportSet(Values v) {
    long count = v.size() > 4 ? v.integer(4) : Long.SIZE;
    var joined = new StringJoiner(v.size() > 3 ? Strings.get(v, 3) : ",");
    for (int bit = 0; bit < Long.SIZE && (bit < count || count < 0); bit++) {
      joined.add(Strings.get(v, ((v.integer(0) >>> bit) & 1) != 0 ? 1 : 2));
    }
    return joined.toString();
  }

  private static long totalLength(Arguments a, int first) {
    return IntStream.range(first, a.size()).mapToLong(a::length).sum();
  }

  private static int[] afterFirst(Arguments a) {
    return IntStream.range(1, a.size()).toArray();
  }
}
