package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.Collation;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A compiled LIKE pattern. It compares character by character, so trailing spaces count. */
public final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;
  private static final int LATIN_CHARACTERS = 256;
  private static final int MOST_REMEMBERED_ELEMENTS = 16;
  private static final byte ACCEPTED = 1;
  private static final byte REJECTED = 2;

  private final int[] elements;
  private final Collation collation;

  /** By element and character: 0 until the collation was asked. Threads may race to ask it. */
  private final byte[] verdicts;

  /** The escape is one character, or empty for none. */
  public LikePattern(String pattern, String escape, Collation collation) {
    int mark = escape.isEmpty() ? -1 : escape.codePointAt(0);
    int[] written = pattern.codePoints().toArray();
    IntStream.Builder parsed = IntStream.builder();
    for (int i = 0; i < written.length; i++) {
      int character = written[i];
      if (character == '%') {
        parsed.add(ANY_RUN);
      } else if (character == mark && i + 1 < written.length) {
        parsed.add(written[++i]);
      } else {
        parsed.add(character == '_' ? ANY_ONE : character);
      }
    }
    this.elements = parsed.build().toArray();
    this.collation = collation;
    verdicts = new byte[Math.min(elements.length, MOST_REMEMBERED_ELEMENTS) * LATIN_CHARACTERS];
  }

  /** The characters before the first wildcard. */
  public String prefix() {
    int length = (int) Arrays.stream(elements).takeWhile(element -> element >= 0).count();
    return new String(elements, 0, length);
  }

  public boolean matches(String text) {
    int element = 0;
    int at = 0;
    int retryElement = -1;
    int retryAt = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      if (element < elements.length && elements[element] == ANY_RUN) {
        if (++element == elements.length) {
          return true;
        }
        retryElement = element;
        retryAt = at;
      } else if (element < elements.length && accepts(element, character)) {
        element++;
        at += Character.charCount(character);
      } else if (retryElement >= 0) {
        retryAt =
            nextStart(text, retryAt + Character.charCount(text.codePointAt(retryAt)), retryElement);
        at = retryAt;
        element = retryElement;
      } else {
        return false;
      }
    }
    while (element < elements.length && elements[element] == ANY_RUN) {
      element++;
    }
    return element == elements.length;
  }

  /** Passes the characters that an element is already known to reject. */
  private int nextStart(String text, int from, int element) {
    int at = from;
    while (at < text.length() && verdict(element, text.charAt(at)) == REJECTED) {
      at++;
    }
    return at;
  }

  private boolean accepts(int element, int character) {
    byte known = verdict(element, character);
    if (known != 0) {
      return known == ACCEPTED;
    }
    int wanted = elements[element];
    boolean accepted =
        wanted == character
            || wanted == ANY_ONE
            || (!collation.isBinary() && collation.matches(wanted, character));
    if (isRemembered(element, character)) {
      verdicts[element * LATIN_CHARACTERS + character] = accepted ? ACCEPTED : REJECTED;
    }
    return accepted;
  }

  private byte verdict(int element, int character) {
    return isRemembered(element, character) ? verdicts[element * LATIN_CHARACTERS + character] : 0;
  }

  private static boolean isRemembered(int element, int character) {
    return element < MOST_REMEMBERED_ELEMENTS && character < LATIN_CHARACTERS;
  }
}
