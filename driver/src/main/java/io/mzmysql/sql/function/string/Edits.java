package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Functions that give a changed copy of a string. */
final class Edits {
  private static final char FIRST_OF_THREE_BYTES = 0x800;

  /** The length that MySQL assumes for a result that depends on a count it does not know yet. */
  private static final long UNKNOWN_LENGTH = 1 << 24;

  /** The code of each letter; 0 marks those that are left out. */
  private static final String SOUNDEX_CODES = "01230120022455012623010202";

  private Edits() {}

  static void register(Registry registry) {
    registry.add(
        "LOWER LCASE",
        1,
        a -> map(a, (chars, collation) -> sameSize(chars, collation.toLowerCase(chars))));
    registry.add(
        "UPPER UCASE",
        1,
        a -> map(a, (chars, collation) -> sameSize(chars, collation.toUpperCase(chars))));
    registry.add(
        "REVERSE",
        1,
        a -> map(a, (chars, collation) -> new StringBuilder(chars).reverse().toString()));
    registry.add("REPLACE", 3, Edits::replace);
    registry.add(
        "INSERT",
        4,
        a -> {
          Collation collation = Strings.follow(a.integer(1, 2), 0, 3);
          return Strings.returning(a, a.length(0) + a.length(3), collation, Edits::insert);
        });
    registry.add("LPAD", 3, a -> pad(a, true));
    registry.add("RPAD", 3, a -> pad(a, false));
    registry.add(
        "REPEAT",
        2,
        a -> {
          Collation collation = a.integer(1).unify(0);
          long count = Strings.knownCount(a, 1, -1);
          return Strings.returning(
              a,
              count < 0 ? UNKNOWN_LENGTH : count * a.length(0),
              collation,
              v -> repeat(Strings.get(v, 0), v.integer(1), collation, v));
        });
    registry.add(
        "SPACE",
        1,
        a ->
            Strings.returningNew(
                a.integer(),
                Strings.knownCount(a, 0, UNKNOWN_LENGTH),
                v -> repeat(" ", v.integer(0), Collation.BINARY, v)));
    registry.add(
        "QUOTE",
        1,
        a -> {
          if (a.string().type(0).collation().isBinary()
              && a.settings().dialect().quotesBytesAsText()) {
            var text = new Collations.Derived(a.settings().collation(), Coercibility.COERCIBLE);
            a.convert(bytes -> Conversions.string(bytes, text));
          }
          Collation collation = a.seesNulls().unify();
          return Strings.returning(
              a,
              Math.max(4, 2 * a.length(0) + 2),
              collation,
              v -> v.get(0) == null ? "NULL" : quote(Strings.get(v, 0)));
        });
    registry.add(
        "SOUNDEX",
        1,
        a -> {
          Collation collation = a.unify();
          return Strings.returning(
              a, Math.max(4, a.length(0)), collation, v -> soundex(Strings.get(v, 0), collation));
        });
  }

  private static Expression map(Arguments a, BiFunction<String, Collation, String> mapping) {
    Collation collation = a.unify();
    return Strings.returning(
        a, a.length(0), collation, v -> mapping.apply(Strings.get(v, 0), collation));
  }

  private static Expression replace(Arguments a) {
    Collation collation = Strings.follow(a, 0, 1, 2);
    long growth = Math.max(1, Math.min(a.length(2), Integer.MAX_VALUE));
    return Strings.returning(
        a,
        a.length(0) * growth,
        collation,
        v -> {
          String chars = Strings.get(v, 0);
          String from = Strings.get(v, 1);
          String to = Strings.get(v, 2);
          if (from.isEmpty()) {
            return chars;
          }
          if (to.length() > from.length()) {
            double count =
                (double) (chars.length() - chars.replace(from, "").length()) / from.length();
            if (!Strings.fits(chars.length() + count * (to.length() - from.length()), v)) {
              return null;
            }
          }
          return chars.replace(from, to);
        });
  }

  private static String insert(Values v) {
    String chars = Strings.get(v, 0);
    long position = v.integer(1);
    // MySQL checks the position against the length in bytes.
    if (position < 1 || position > Strings.byteLength(chars, v.type(0).collation())) {
      return chars;
    }
    int start = Strings.advance(chars, 0, position - 1);
    int end = v.integer(2) < 0 ? chars.length() : Strings.advance(chars, start, v.integer(2));
    return chars.substring(0, start) + Strings.get(v, 3) + chars.substring(end);
  }

  private static Expression pad(Arguments a, boolean left) {
    Collation collation = Strings.follow(a.integer(1), 0, 2);
    return Strings.returning(
        a,
        Strings.knownCount(a, 1, UNKNOWN_LENGTH),
        collation,
        v -> {
          String chars = Strings.get(v, 0);
          String filler = Strings.get(v, 2);
          long length = v.integer(1);
          if (length < 0
              || !Strings.fits((double) length * collation.characterSet().maxBytes(), v)) {
            return null;
          }
          int missing = (int) length - Strings.length(chars);
          if (missing <= 0) {
            return chars.substring(0, Strings.advance(chars, 0, length));
          }
          if (filler.isEmpty()) {
            return a.settings().dialect().keepsUnpaddedStrings() ? chars : "";
          }
          int each = Strings.length(filler);
          String padding =
              filler.repeat(missing / each)
                  + filler.substring(0, Strings.advance(filler, 0, missing % each));
          return left ? padding + chars : chars + padding;
        });
  }

  private static @Nullable String repeat(String chars, long count, Collation collation, Values v) {
    if (count <= 0 || chars.isEmpty()) {
      return "";
    }
    return Strings.fits((double) count * Strings.byteLength(chars, collation), v)
        ? chars.repeat((int) count)
        : null;
  }

  private static String quote(String chars) {
    return "'"
        + chars
            .replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace("\0", "\\0")
            .replace("\u001A", "\\Z")
        + "'";
  }

  /** The original algorithm: vowels go before repeats do, and the code is not cut at four. */
  private static String soundex(String chars, Collation collation) {
    var code = new StringBuilder();
    char last = '0';
    for (int c : chars.codePoints().toArray()) {
      int upper = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
      boolean latin = upper >= 'A' && upper <= 'Z';
      char digit = latin ? SOUNDEX_CODES.charAt(upper - 'A') : '0';
      if (code.isEmpty() && (latin || (c >= 0xC0 && !collation.isBinary()))) {
        code.appendCodePoint(upper);
        last = digit;
      } else if (digit != '0' && digit != last) {
        code.append(digit);
        last = digit;
      }
    }
    return code.isEmpty()
        ? ""
        : code + "0".repeat(Math.max(0, 4 - code.codePointCount(0, code.length())));
  }

  /** MySQL changes case in place, and may lose the end of a text in which a letter grows. */
  private static String sameSize(String text, String changed) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < FIRST_OF_THREE_BYTES && changed.charAt(i) >= FIRST_OF_THREE_BYTES) {
        throw SqlError.unsupported("changing the case of a letter that grows in UTF-8");
      }
    }
    return changed;
  }
}
