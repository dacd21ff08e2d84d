package io.mzmysql.sql.function.string;

import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.regex.Machine;
import io.mzmysql.sql.function.regex.Regex;
import io.mzmysql.sql.function.regex.RegexError;
import org.jspecify.annotations.Nullable;

/** One search of a subject, with MySQL's positions and occurrences, which count from 1. */
record RegexSearch(Regex regex, String subject, Execution execution) {
  boolean matches() {
    return over(subject).find(0);
  }

  /** The text of an occurrence at or after a position, or null. */
  @Nullable String substring(long position, long occurrence) {
    Machine machine = over(subject);
    return find(machine, start(position), occurrence) ? machine.group(0) : null;
  }

  /** The position of or after an occurrence, or 0. The subject seems to begin at the position. */
  long position(long position, long occurrence, boolean after) {
    if (!subject.isEmpty() && position > Strings.length(subject)) {
      throw RegexError.OUT_OF_BOUNDS.error();
    }
    String rest = subject.substring(start(subject.isEmpty() ? Math.min(position, 1) : position));
    Machine machine = over(rest);
    return find(machine, 0, occurrence)
        ? position + rest.codePointCount(0, after ? machine.end() : machine.start())
        : 0;
  }

  /** Replaces one occurrence, or all of them for 0. */
  String replace(String replacement, long position, long occurrence) {
    if (regex.readsGraphemes() && (position > 1 || occurrence > 1)) {
      // MySQL then drops the text before the match.
      throw SqlError.unsupported("REGEXP_REPLACE of \\X from a later position or occurrence");
    }
    var result = new StringBuilder();
    Machine machine = over(subject);
    int copied = 0;
    boolean found = find(machine, start(position), occurrence) && !subject.isEmpty();
    while (found) {
      machine.expand(replacement, result.append(subject, copied, machine.start()));
      copied = machine.end();
      found = occurrence == 0 && machine.findNext();
    }
    return result.append(subject, copied, subject.length()).toString();
  }

  private Machine over(String text) {
    return regex.over(text, execution::checkCancelled);
  }

  private int start(long position) {
    if (position < 1 || position > Strings.length(subject) + 1L) {
      throw RegexError.OUT_OF_BOUNDS.error();
    }
    return Strings.advance(subject, 0, position - 1);
  }

  private static boolean find(Machine machine, int start, long occurrence) {
    boolean found = machine.find(start);
    for (long seen = 1; found && seen < occurrence; seen++) {
      found = machine.findNext();
    }
    return found;
  }
}
