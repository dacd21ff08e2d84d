package io.mzmysql.sql.function.regex;

import java.util.HexFormat;
import java.util.Objects;

/** Reads a replacement: {@code $1} and {@code ${name}} are groups, and a backslash escapes. */
final class Replacement {
  private final String text;
  private final Regex regex;
  private final Machine match;
  private int at;

  Replacement(String text, Regex regex, Machine match) {
    this.text = text;
    this.regex = regex;
    this.match = match;
  }

  void appendTo(StringBuilder out) {
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '$') {
        out.append(Objects.requireNonNullElse(match.group(group()), ""));
      } else if (c != '\\') {
        out.append(c);
      } else if (at < text.length()) {
        out.appendCodePoint(escaped());
      }
    }
  }

  private int escaped() {
    char letter = text.charAt(at++);
    int end = at + (letter == 'u' ? 4 : letter == 'U' ? 8 : 0);
    if (end == at
        || end > text.length()
        || !text.substring(at, end).chars().allMatch(HexFormat::isHexDigit)
        || !Character.isValidCodePoint(HexFormat.fromHexDigits(text, at, end))) {
      return letter;
    }
    int character = HexFormat.fromHexDigits(text, at, end);
    at = end;
    return character;
  }

  /** Digits count for as long as they name a group. */
  private int group() {
    int close = text.startsWith("{", at) ? text.indexOf('}', at) : -1;
    if (close >= 0) {
      String name = text.substring(at + 1, close);
      at = close + 1;
      return regex.groupNamed(name);
    }
    if (digit() < 0) {
      throw RegexError.GROUP_NAME.error();
    }
    int groups = regex.registers().groups();
    if (digit() > groups) {
      throw RegexError.OUT_OF_BOUNDS.error();
    }
    int number = 0;
    for (; digit() >= 0 && number * 10 + digit() <= groups; at++) {
      number = number * 10 + digit();
    }
    return number;
  }

  private int digit() {
    return at < text.length() && Character.isDigit(text.charAt(at))
        ? Character.digit(text.charAt(at), 10)
        : -1;
  }
}
