package io.mzmysql.sql.function.regex;

import io.mzmysql.sql.expr.SqlError;
import java.util.function.IntPredicate;

/** Refuses to classify the characters on which the JDK's Unicode and the server's may disagree. */
final class Repertoire {
  /** The ranges whose properties have changed since Unicode 13: first and last, in pairs. */
  private static final int[] CHANGED = {
    0x19B, 0x19B, 0x264, 0x264, 0x295, 0x295, 0x363, 0x36F, 0xC04, 0xC04, 0xF82, 0xF83, 0x10FC,
    0x10FC, 0x1734, 0x1734, 0x1DD3, 0x1DE6, 0xAB69, 0xAB69, 0x11080, 0x11081, 0x1171E, 0x1171E,
    0x16FE2, 0x16FE3
  };

  private Repertoire() {}

  static IntPredicate known(IntPredicate set) {
    return c -> set.test(require(c));
  }

  /** For a class that holds none of the emoji and other symbols that Unicode adds. */
  static IntPredicate unlessSymbol(IntPredicate set) {
    return c -> set.test(isSymbol(c) ? c : require(c));
  }

  static boolean isSymbol(int c) {
    return c >= 0x1F300 && c <= 0x1FAFF;
  }

  static int require(int c) {
    boolean doubtful = !Character.isDefined(c) && (c & 0xFFFE) != 0xFFFE;
    for (int i = 0; i < CHANGED.length && c >= CHANGED[i]; i += 2) {
      doubtful |= c <= CHANGED[i + 1];
    }
    if (doubtful) {
      throw unknown();
    }
    return c;
  }

  static SqlError unknown() {
    return SqlError.unsupported(
        "a regular expression that classifies a character which versions of Unicode disagree on");
  }
}
