package io.mzmysql.sql.function.regex;

import io.mzmysql.sql.expr.SqlError;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of a pattern that read characters. */
final class Atoms {
  static final Fragment LINE_BREAK = lineAware(CharacterClasses.LINE_END);
  static final Fragment GRAPHEME = reading(Fragment.UNBOUNDED, Atoms::graphemeEnd);

  private static final Pattern CLUSTER = Pattern.compile("\\X");
  private static final int REMEMBERED = 0x100;

  private Atoms() {}

  static Fragment text(String text, boolean ignoresCase) {
    String wanted = ignoresCase ? CaseFolding.fold(text) : text;
    int first = wanted.codePointAt(0);
    if (wanted.length() == Character.charCount(first)) {
      IntPredicate same = c -> c == first;
      return oneOf(ignoresCase ? CaseFolding.closure(same) : same);
    }
    return reading(wanted.length(), machine -> end(wanted, ignoresCase, machine));
  }

  static Fragment oneOf(IntPredicate set) {
    IntPredicate quick = remembering(set);
    return new Fragment(2, next -> machine -> machine.read(quick) ? next : null, quick);
  }

  static Fragment dot(boolean all, boolean unixLines) {
    if (all) {
      return lineAware(c -> true);
    }
    return oneOf(unixLines ? c -> c != '\n' : CharacterClasses.LINE_END.negate());
  }

  static Fragment reference(int group, boolean ignoresCase) {
    return reading(
        Fragment.UNBOUNDED,
        machine -> {
          String held = machine.group(group);
          return held == null
              ? -1
              : end(ignoresCase ? CaseFolding.fold(held) : held, ignoresCase, machine);
        });
  }

  /** One character of a set, where CR and LF together count as one. */
  private static Fragment lineAware(IntPredicate set) {
    return reading(
        2,
        machine -> {
          int pair = end("\r\n", false, machine);
          return pair >= 0 ? pair : machine.read(set) ? machine.at : -1;
        });
  }

  /** The function gives the index after what it matches, or -1. */
  private static Fragment reading(long longest, ToIntFunction<Machine> end) {
    return new Fragment(
        longest,
        next ->
            machine -> {
              machine.at = end.applyAsInt(machine);
              return machine.at < 0 ? null : next;
            });
  }

  private static int end(String wanted, boolean folded, Machine machine) {
    int limit = machine.get(Registers.LIMIT);
    if (folded) {
      return CaseFolding.match(wanted, machine.text, machine.at, limit);
    }
    int end = machine.at + wanted.length();
    return end <= limit && machine.text.startsWith(wanted, machine.at) ? end : -1;
  }

  private static int graphemeEnd(Machine machine) {
    String text = machine.text;
    int start = machine.at;
    // Clusters are told from the start of one, and every character of ASCII but LF starts one.
    while (start > 0 && start < text.length() && text.charAt(start) >= 0x80) {
      start--;
    }
    Matcher clusters = CLUSTER.matcher(text).region(start, text.length());
    while (clusters.find()) {
      if (clusters.group().codePoints().anyMatch(Atoms::clustersByVersion)) {
        throw SqlError.unsupported("\\X in a regular expression over the scripts of South Asia");
      }
      if (clusters.end() > machine.at) {
        return clusters.end();
      }
    }
    return -1;
  }

  /** The rules for conjuncts, and for marks that come first, differ by version of Unicode. */
  private static boolean clustersByVersion(int c) {
    return !Repertoire.isSymbol(c)
        && (Repertoire.require(c) >= 0x900)
        && (c < 0xE00
            || (c >= 0xF00 && c < 0x10A0)
            || (c >= 0x1700 && c < 0x1D00)
            || (c >= 0xA800 && c < 0xAC00)
            || (c >= 0x10A00 && c < 0x12000));
  }

  /** Threads may race to remember the same verdict. */
  private static IntPredicate remembering(IntPredicate set) {
    byte[] verdicts = new byte[REMEMBERED];
    return c -> {
      if (c >= REMEMBERED) {
        return set.test(c);
      }
      if (verdicts[c] == 0) {
        verdicts[c] = (byte) (set.test(c) ? 1 : -1);
      }
      return verdicts[c] > 0;
    };
  }
}
