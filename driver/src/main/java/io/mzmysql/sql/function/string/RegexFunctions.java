package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Prepared;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import io.mzmysql.sql.function.regex.Regex;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The REGEXP functions. */
final class RegexFunctions {
  /** Computes a result with a matcher over the subject from the start position on. */
  @FunctionalInterface
  private interface Body {
    @Nullable Object apply(Values values, RegexSearch search);
  }

  private RegexFunctions() {}

  static void register(Registry registry) {
    registry.add(
        "REGEXP_LIKE",
        2,
        3,
        a ->
            call(a, collation(a), 2, MySqlType.BOOLEAN, (v, search) -> search.matches() ? 1L : 0L));
    registry.add(
        "REGEXP_INSTR",
        2,
        6,
        a ->
            call(
                a.integer(2, 3, 4),
                collation(a),
                5,
                MySqlType.BIGINT.withLength(21),
                RegexFunctions::position));
    registry.add(
        "REGEXP_SUBSTR",
        2,
        5,
        a -> {
          Collation collation = collation(a.integer(2, 3));
          return call(
              a,
              collation,
              4,
              Types.string(a.length(0), collation),
              (v, search) ->
                  value(search.substring(optional(v, 2, 1), optional(v, 3, 1)), collation));
        });
    registry.add(
        "REGEXP_REPLACE",
        3,
        6,
        a -> {
          requireAlike(a, 2);
          Collation collation = collation(a.integer(3, 4));
          Strings.follow(a, 0, 2);
          return call(
              a,
              collation,
              5,
              Types.string(MySqlType.MEDIUM_BYTES + 1, collation),
              (v, search) ->
                  value(
                      search.replace(
                          unicode(v.value(2), collation), optional(v, 3, 1), optional(v, 4, 0)),
                      collation));
        });
  }

  private static Collation collation(Arguments a) {
    requireAlike(a, 1);
    // Any collation will do, implemented or not, but two that conflict are MySQL's error.
    Collations.Derived both = Collations.forResult(a.all().subList(0, 2), a.name(), a.settings());
    return both.coercibility() == Coercibility.NONE ? a.unifyToCompare(0, 1) : a.unify(0, 1);
  }

  private static void requireAlike(Arguments a, int other) {
    if (mix(a.type(0), a.type(other)) || mix(a.type(other), a.type(0))) {
      throw new SqlError(
          3995,
          "HY000",
          "Character set '%s' cannot be used in conjunction with '%s' in call to %s."
              .formatted(
                  a.type(0).collation(),
                  a.type(other).collation(),
                  a.name().toLowerCase(Locale.ROOT)));
    }
  }

  private static boolean mix(MySqlType binary, MySqlType text) {
    return Types.holdsBytes(binary) && !text.collation().isBinary();
  }

  private static Expression call(
      Arguments a, Collation collation, int matchType, MySqlType type, Body body) {
    String defaults = collation.name().endsWith("_ci") ? "i" : "";
    boolean typed = a.size() > matchType;
    return a.text(matchType)
        .nullable()
        .returnsPrepared(
            type,
            bound -> {
              Expression source = bound.get(1);
              Expression options = typed ? bound.get(matchType) : Literal.text("", collation);
              var prepared =
                  new Prepared<Regex>(
                      List.of(source, options),
                      frame -> {
                        Object text = source.evaluate(frame);
                        Object flags = options.evaluate(frame);
                        return text == null || flags == null
                            ? null
                            : Regex.compile(unicode(text, collation), defaults + flags);
                      });
              return v ->
                  body.apply(
                      v,
                      new RegexSearch(
                          Objects.requireNonNull(prepared.get(v.frame())),
                          unicode(v.value(0), collation),
                          v.frame().execution()));
            });
  }

  private static long position(Values v, RegexSearch search) {
    long option = optional(v, 4, 0);
    if (option != 0 && option != 1) {
      throw SqlError.wrongArguments("regexp_instr: return_option must be 1 or 0");
    }
    return search.position(optional(v, 2, 1), optional(v, 3, 1), option == 1);
  }

  /** MySQL matches in Unicode, and reads bytes as latin1 for that. */
  private static String unicode(Object string, Collation collation) {
    return string instanceof byte[] bytes
        ? CharacterSet.LATIN1.decode(bytes)
        : collation.characterSet().toUnicode((String) string);
  }

  private static @Nullable Object value(@Nullable String unicode, Collation collation) {
    if (unicode == null) {
      return null;
    }
    return collation.isBinary()
        ? CharacterSet.LATIN1.encode(unicode)
        : collation.characterSet().convert(unicode);
  }

  private static long optional(Values v, int position, long otherwise) {
    return position < v.size() ? v.integer(position) : otherwise;
  }
}
