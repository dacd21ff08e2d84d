package io.mzmysql.sql.function.regex;

import io.mzmysql.sql.expr.SqlError;
import java.util.Map;

/** A compiled pattern, which threads may share. */
public final class Regex {
  private final Step first;
  private final Registers registers;
  private final Map<String, Integer> names;
  private final boolean readsGraphemes;

  Regex(Step first, Registers registers, Map<String, Integer> names, boolean readsGraphemes) {
    this.readsGraphemes = readsGraphemes;
    this.first = first;
    this.registers = registers;
    this.names = names;
  }

  /** The match type holds MySQL's letters; of two that contradict, the later wins. */
  public static Regex compile(String pattern, String matchType) {
    if (!matchType.chars().allMatch(letter -> "cimnu".indexOf(letter) >= 0)) {
      throw SqlError.wrongArguments("a regular expression's match type");
    }
    if (pattern.isEmpty()) {
      throw RegexError.ILLEGAL_ARGUMENT.error();
    }
    String modes = matchType.replace('n', 's').replace('u', 'd');
    boolean ignoresCase = modes.lastIndexOf('i') > modes.lastIndexOf('c');
    return PatternParser.parse(pattern, ignoresCase ? modes : modes.replace("i", ""));
  }

  /** A machine for one text. It calls the check now and then, which may throw to end it. */
  public Machine over(String text, Runnable checkCancelled) {
    return new Machine(this, text, checkCancelled);
  }

  public boolean readsGraphemes() {
    return readsGraphemes;
  }

  Step first() {
    return first;
  }

  Registers registers() {
    return registers;
  }

  int groupNamed(String name) {
    Integer group = names.get(name);
    if (group == null) {
      throw RegexError.GROUP_NAME.error();
    }
    return group;
  }
}
