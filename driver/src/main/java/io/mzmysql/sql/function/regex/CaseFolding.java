package io.mzmysql.sql.function.regex;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Unicode's full case folding, under which ß equals ss. */
final class CaseFolding {
  private static final int ASCII = 0x80;
  private static final int DOTLESS_I = 0x131;

  /** No later character has letter case. */
  private static final int LAST_CASED = 0x1E9FF;

  /** The characters that fold to each string. Made when a set first meets text past ASCII. */
  private static final class Classes {
    static final Map<String, List<Integer>> BY_FOLDING =
        IntStream.rangeClosed(0, LAST_CASED)
            .filter(CaseFolding::hasCase)
            .boxed()
            .collect(groupingBy(CaseFolding::fold));
  }

  private CaseFolding() {}

  static String fold(String text) {
    var folded = new StringBuilder();
    text.codePoints().forEach(c -> folded.append(fold(c)));
    return folded.toString();
  }

  /** The set with every character that folds as one of its members does. */
  static IntPredicate closure(IntPredicate set) {
    return c -> set.test(c) || (hasCase(checked(c)) && alike(c).stream().anyMatch(set::test));
  }

  /** The index after the whole characters that fold to a string, from an index on; or -1. */
  static int match(String folded, String text, int from, int limit) {
    int at = from;
    for (int done = 0; done < folded.length(); ) {
      if (at >= limit) {
        return -1;
      }
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (c < ASCII) {
        if (Character.toLowerCase(c) != folded.charAt(done++)) {
          return -1;
        }
      } else {
        // A letter that Unicode adds is never a case of one of ASCII.
        String part = folded.charAt(done) < ASCII && !hasCase(c) ? "" : fold(c);
        if (part.isEmpty() || !folded.startsWith(part, done)) {
          return -1;
        }
        done += part.length();
      }
    }
    return at;
  }

  private static List<Integer> alike(int c) {
    int lower = Character.toLowerCase(c);
    if (c >= ASCII) {
      return Classes.BY_FOLDING.getOrDefault(fold(c), List.of());
    }
    int other = lower == 'k' ? 0x212A : lower == 's' ? 0x17F : c;
    return List.of(lower, Character.toUpperCase(c), other);
  }

  private static String fold(int c) {
    if (!hasCase(checked(c)) || c == DOTLESS_I) {
      return Character.toString(c);
    }
    var folded = new StringBuilder();
    Character.toString(c)
        .toLowerCase(Locale.ROOT)
        .toUpperCase(Locale.ROOT)
        .codePoints()
        .forEach(upper -> folded.appendCodePoint(Character.toLowerCase(upper)));
    return folded.toString();
  }

  private static int checked(int c) {
    if (c <= LAST_CASED && !Character.isDefined(c) && !Character.isBmpCodePoint(c)) {
      throw Repertoire.unknown();
    }
    // The blocks of Latin, Cyrillic and Glagolitic that still gain letters.
    if ((c >> 8 == 0xA7 || c >> 8 == 0x2C || c >> 8 == 0x1C) && !Character.isDefined(c)) {
      throw Repertoire.unknown();
    }
    return c;
  }

  private static boolean hasCase(int c) {
    return Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c);
  }
}
