package io.mzmysql.sql.function.regex;

import java.util.function.Predicate;

/** The parts of a pattern that test a position. */
final class Anchors {
  static final Fragment END = where(machine -> machine.at == machine.text.length());
  static final Fragment PREVIOUS_END = where(machine -> machine.at == machine.previousEnd());

  private Anchors() {}

  static Fragment lineStart(boolean multiline, boolean unixLines) {
    return where(m -> m.at == 0 || (multiline && startsLaterLine(m, unixLines)));
  }

  static Fragment lineEnd(boolean multiline, boolean unixLines) {
    return where(
        m -> {
          int left = m.text.length() - m.at;
          boolean last = left == 1 || (left == 2 && !unixLines && m.text.endsWith("\r\n"));
          return left == 0 || ((multiline || last) && endsLine(m.text, m.at, unixLines));
        });
  }

  static Fragment wordBoundary(boolean wanted) {
    return where(machine -> isWordBoundary(machine.text, machine.at) == wanted);
  }

  private static Fragment where(Predicate<Machine> test) {
    return new Fragment(0, next -> machine -> test.test(machine) ? next : null);
  }

  /** A line starts between CR and LF too, but ICU does not look there for a leading caret. */
  private static boolean startsLaterLine(Machine machine, boolean unixLines) {
    char before = machine.text.charAt(machine.at - 1);
    if (unixLines) {
      return before == '\n';
    }
    return machine.at < machine.text.length()
        && CharacterClasses.LINE_END.test(before)
        && !(machine.isAtOutset() && machine.text.startsWith("\r\n", machine.at - 1));
  }

  private static boolean endsLine(String text, int at, boolean unixLines) {
    char c = text.charAt(at);
    return unixLines
        ? c == '\n'
        : CharacterClasses.LINE_END.test(c) && !text.startsWith("\r\n", at - 1);
  }

  /** Marks and format characters belong to the character before them. */
  private static boolean isWordBoundary(String text, int at) {
    boolean wordAfter = false;
    if (at < text.length()) {
      int after = text.codePointAt(at);
      if (isAttached(after)) {
        return false;
      }
      wordAfter = CharacterClasses.WORD.test(after);
      if (mayBeAttached(after) && !followsWord(text, at)) {
        throw Repertoire.unknown();
      }
    }
    return wordAfter != followsWord(text, at);
  }

  private static boolean followsWord(String text, int from) {
    boolean doubtful = false;
    boolean word = false;
    for (int at = from; at > 0; ) {
      int c = text.codePointBefore(at);
      at -= Character.charCount(c);
      doubtful |= mayBeAttached(c);
      if (!isAttached(c) && !mayBeAttached(c)) {
        word = CharacterClasses.WORD.test(c);
        break;
      }
    }
    if (doubtful && !word) {
      throw Repertoire.unknown();
    }
    return word;
  }

  private static boolean isAttached(int c) {
    int type = Character.getType(Repertoire.isSymbol(c) ? c : Repertoire.require(c));
    return type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT
        || c == 0xFF9E
        || c == 0xFF9F;
  }

  /** Each version of Unicode attaches more of the spacing marks. */
  private static boolean mayBeAttached(int c) {
    return Character.getType(c) == Character.COMBINING_SPACING_MARK;
  }
}
