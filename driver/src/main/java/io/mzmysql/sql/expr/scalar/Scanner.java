package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.time.Times;
import java.util.function.Predicate;

/** A position in a string, with the ASCII character classes that MySQL's parsers use. */
public final class Scanner {
  /** What {@link #number} gives for more digits than any field has. */
  public static final long TOO_LARGE = Long.MAX_VALUE / 20;

  private final String text;
  private int position;

  public Scanner(String text) {
    this.text = text;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return text.length() - position;
  }

  public boolean atEnd() {
    return position >= text.length();
  }

  /** The character so far ahead; NUL past the end. */
  public char peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : '\0';
  }

  public char next() {
    return text.charAt(position++);
  }

  public boolean accept(char expected) {
    boolean found = !atEnd() && peek(0) == expected;
    position += found ? 1 : 0;
    return found;
  }

  public boolean digitAt(int ahead) {
    return peek(ahead) >= '0' && peek(ahead) <= '9';
  }

  public boolean atDigit() {
    return digitAt(0);
  }

  public boolean atSpace() {
    return peek(0) == ' ' || (peek(0) >= '\t' && peek(0) <= '\r');
  }

  public boolean atLetter() {
    return peek(0) < 128 && Character.isLetter(peek(0));
  }

  public boolean atPunctuation() {
    return peek(0) > ' ' && peek(0) < 127 && !atDigit() && !atLetter();
  }

  /** Passes characters while the test holds, and returns them. */
  public String take(Predicate<Scanner> test) {
    int start = position;
    return text.substring(start, start + skip(test));
  }

  /** Passes up to so many characters, and returns them. */
  public String take(int count) {
    int end = position + count;
    return take(scanner -> scanner.position < end);
  }

  /** Passes characters while the test holds, and counts them. */
  public int skip(Predicate<Scanner> test) {
    int start = position;
    while (!atEnd() && test.test(this)) {
      position++;
    }
    return position - start;
  }

  public int skipSpaces() {
    return skip(Scanner::atSpace);
  }

  public int skipDigits() {
    return skip(Scanner::atDigit);
  }

  /** Reads up to so many digits; zero if there is none. */
  public long number(int maxDigits) {
    long value = 0;
    for (int digits = 0; digits < maxDigits && atDigit(); digits++) {
      value = Math.min(value * 10 + (next() - '0'), TOO_LARGE);
    }
    return value;
  }

  /** Reads all the digits here. */
  public long number() {
    return number(Integer.MAX_VALUE);
  }

  /** Reads up to six digits as a fraction of a second. */
  public int micros() {
    int start = position;
    return (int) number(Times.MAX_FSP) * Times.unit(position - start);
  }
}
