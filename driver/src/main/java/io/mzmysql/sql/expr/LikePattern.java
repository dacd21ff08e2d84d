package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.Collation;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A compiled LIKE pattern. It compares character by character, so trailing spaces count. */
public final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  private final int[] elements;
  private final Collation collation;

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
      } else if (element < elements.length && accepts(elements[element], character)) {
        element++;
        at += Character.charCount(character);
      } else if (retryElement >= 0) {
        retryAt += Character.charCount(text.codePointAt(retryAt));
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

  private boolean accepts(int element, int character) {
    return element == character
        || element == ANY_ONE
        || (!collation.isBinary() && collation.matches(element, character));
  }
}
