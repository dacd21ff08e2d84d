package io.mzmysql.sql.function.regex;

import java.util.HexFormat;

/** Reads a pattern's characters, past comments, and with character escapes and quotes resolved. */
final class PatternScanner {
  static final int END = -1;

  private static final String SPACES = "\t\n\u000B\f\r \u0085\u200E\u200F\u2028\u2029";
  private static final String COMMENT_ENDS = "\n\r\u0085\u2028";

  /** The letters of the modes that are on, as in {@code (?imsxd)}. */
  String modes;

  private final String text;
  private int at;
  private int current;

  /** Whether the current character stands for itself, whatever it is. */
  private boolean quoted;

  private boolean inQuotation;
  private boolean afterBackslash;

  PatternScanner(String text, String modes) {
    this.text = text;
    this.modes = modes;
    advance();
  }

  boolean hasMode(char mode) {
    return modes.indexOf(mode) >= 0;
  }

  /** The current character, if it can be syntax; otherwise 0. */
  int syntax() {
    return quoted ? 0 : current;
  }

  boolean isAny(String characters) {
    return syntax() > 0 && characters.indexOf(current) >= 0;
  }

  boolean accept(char expected) {
    boolean found = syntax() == expected;
    if (found) {
      advance();
    }
    return found;
  }

  int take() {
    int taken = current;
    advance();
    return taken;
  }

  /** The text after the current character, as it is written. */
  String rest() {
    return text.substring(at);
  }

  /** Reads the {@code {name}} of a property or a character. */
  String braced() {
    if (!accept('{')) {
      throw RegexError.ILLEGAL_ARGUMENT.error();
    }
    var name = new StringBuilder();
    while (!accept('}')) {
      if (current == END) {
        throw RegexError.ILLEGAL_ARGUMENT.error();
      }
      name.appendCodePoint(take());
    }
    return name.toString();
  }

  private void advance() {
    while (inQuotation ? !readQuoted() : !readUnquoted()) {
      inQuotation = !inQuotation;
    }
  }

  /** False at the end of the quotation. */
  private boolean readQuoted() {
    if (at == text.length() || skip("\\E")) {
      return false;
    }
    quoted = true;
    current = read();
    return true;
  }

  /** False at the start of a quotation. */
  private boolean readUnquoted() {
    quoted = false;
    if (afterBackslash) {
      afterBackslash = false;
      current = read();
      return true;
    }
    if (hasMode('x') && !text.startsWith("(?#", at - 2)) {
      skipComments();
    }
    if (skip("\\Q")) {
      return false;
    }
    current = read();
    if (current == '\\') {
      quoted = nextIsAny("acefnrtuUx0");
      afterBackslash = !quoted;
      current = quoted ? escape() : current;
    }
    return true;
  }

  private void skipComments() {
    boolean inComment = false;
    while (at < text.length() && (inComment || nextIsAny(SPACES) || nextIsAny("#"))) {
      inComment = nextIsAny("#") || (inComment && !nextIsAny(COMMENT_ENDS));
      at++;
    }
  }

  private int escape() {
    int letter = read();
    return switch (letter) {
      case '0' -> octal();
      case 'c' -> at < text.length() ? read() & 0x1F : letter;
      case 'u' -> joined(hex(4, 4));
      case 'U' -> joined(hex(8, 8));
      case 'x' -> joined(skip("{") ? bracedHex() : hex(1, 2));
      default -> "\u0007\u001B\f\n\r\t".charAt("aefnrt".indexOf(letter));
    };
  }

  private int octal() {
    int start = at;
    int value = 0;
    while (at < start + 3 && nextIsAny("01234567") && value < 32) {
      value = value * 8 + read() - '0';
    }
    if (at == start) {
      throw RegexError.ESCAPE.error();
    }
    return value;
  }

  private int bracedHex() {
    int value = hex(1, 8);
    if (!skip("}")) {
      throw RegexError.ESCAPE.error();
    }
    return value;
  }

  private int hex(int fewest, int most) {
    int start = at;
    while (at < Math.min(start + most, text.length()) && HexFormat.isHexDigit(text.charAt(at))) {
      at++;
    }
    int value = HexFormat.fromHexDigits(text, start, at);
    if (at - start < fewest || !Character.isValidCodePoint(value)) {
      throw RegexError.ESCAPE.error();
    }
    return value;
  }

  /** Two escaped surrogates make one character. */
  private int joined(int first) {
    if (first >>> 10 != Character.MIN_HIGH_SURROGATE >>> 10
        || !rest().matches("(?s)\\\\(u|U0000|x\\{0*)[dD][c-fC-F]\\p{XDigit}{2}.*")) {
      return first;
    }
    at++;
    return Character.toCodePoint((char) first, (char) escape());
  }

  private boolean nextIsAny(String characters) {
    return at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
  }

  private boolean skip(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  private int read() {
    if (at == text.length()) {
      return END;
    }
    int character = text.codePointAt(at);
    at += Character.charCount(character);
    return character;
  }
}
