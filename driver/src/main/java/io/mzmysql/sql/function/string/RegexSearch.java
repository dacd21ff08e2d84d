package io.mzmysql.sql.function.string;

import io.mzmysql.sql.expr.SqlError;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One search of a subject, with MySQL's positions and a bound on backtracking. */
final class RegexSearch {
  private static final long FREE_READS = 50_000_000;
  private static final long READS_PER_CHARACTER = 100;

  private final String subject;
  private final Matcher matcher;

  RegexSearch(Pattern pattern, String subject) {
    this.subject = subject;
    this.matcher = pattern.matcher(new Metered(subject));
    if ((pattern.flags() & Pattern.CASE_INSENSITIVE) != 0
        && (spellsOut(pattern.pattern(), subject) || spellsOut(subject, pattern.pattern()))) {
      throw SqlError.unsupported("a regular expression that ignores case and may match ß with ss");
    }
  }

  /** ICU folds one letter to two, which the JDK does not. */
  private static boolean spellsOut(String text, String other) {
    return other.indexOf('ß') >= 0 && text.toLowerCase(Locale.ROOT).contains("ss");
  }

  /** Finds an occurrence at or after a position; both count from 1. */
  boolean find(long position, long occurrence) {
    matcher.useAnchoringBounds(false).useTransparentBounds(true);
    return findFrom(start(position, Strings.length(subject) + 1L), occurrence);
  }

  /** As {@link #find}, as if the subject began at the position. */
  boolean findInRest(long position, long occurrence) {
    return findFrom(start(position, Math.max(1, Strings.length(subject))), occurrence);
  }

  String match() {
    return matcher.group();
  }

  long position(boolean after) {
    return subject.codePointCount(0, after ? matcher.end() : matcher.start()) + 1L;
  }

  /** Replaces one occurrence, or all of them for 0. */
  String replace(String replacement, long position, long occurrence) {
    var result = new StringBuilder();
    boolean found = find(position, occurrence) && !subject.isEmpty();
    while (found) {
      append(result, replacement);
      found = occurrence == 0 && next();
    }
    return matcher.appendTail(result).toString();
  }

  private void append(StringBuilder result, String replacement) {
    try {
      matcher.appendReplacement(result, replacement);
    } catch (IndexOutOfBoundsException noSuchGroup) {
      throw outOfBounds();
    } catch (IllegalArgumentException malformed) {
      throw new SqlError(3887, "HY000", "A capture group has an invalid name.");
    }
  }

  private int start(long position, long last) {
    if (position < 1 || position > last) {
      throw outOfBounds();
    }
    return Strings.advance(subject, 0, position - 1);
  }

  private boolean findFrom(int start, long occurrence) {
    matcher.region(start, subject.length());
    boolean found = next();
    for (long seen = 1; found && seen < occurrence; seen++) {
      found = next();
    }
    return found;
  }

  private boolean next() {
    try {
      return matcher.find();
    } catch (StackOverflowError tooDeep) {
      // The JDK's matcher recurses once for each repetition of a group.
      throw new SqlError(3698, "HY000", "Overflow in the regular expression backtrack stack.");
    }
  }

  private static SqlError outOfBounds() {
    return new SqlError(3686, "HY000", "Index out of bounds in regular expression search.");
  }

  /** A subject that ends a match that reads it too often, as regexp_time_limit does. */
  private static final class Metered implements CharSequence {
    private final String text;
    private long readsLeft;

    Metered(String text) {
      this.text = text;
      this.readsLeft = FREE_READS + READS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw new SqlError(3699, "HY000", "Timeout exceeded in regular expression match.");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
