package io.mzmysql.sql.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A compiled LIKE pattern. It compares character by character, so trailing spaces count. It reads
 * text as UTF-8, which is how most text is stored, and a binary string byte by byte.
 */
public final class LikePattern {
  /** What stands before, between and after the percent signs. */
  private final LikeSegment[] segments;

  /**
   * The escape is one character, or empty for none. Under the collation {@code binary}, both have a
   * character for each byte.
   */
  public LikePattern(String pattern, String escape, Collation collation) {
    int mark = escape.isEmpty() ? -1 : escape.codePointAt(0);
    int[] written = pattern.codePoints().toArray();
    List<LikeSegment> parsed = new ArrayList<>();
    IntStream.Builder elements = IntStream.builder();
    for (int i = 0; i < written.length; i++) {
      int character = written[i];
      if (character == '%') {
        parsed.add(new LikeSegment(elements.build().toArray(), collation));
        elements = IntStream.builder();
      } else if (character == mark && i + 1 < written.length) {
        elements.add(written[++i]);
      } else {
        elements.add(character == '_' ? LikeSegment.ANY_ONE : character);
      }
    }
    parsed.add(new LikeSegment(elements.build().toArray(), collation));
    segments = parsed.toArray(LikeSegment[]::new);
  }

  /** The characters before the first wildcard. */
  public String prefix() {
    return segments[0].prefix();
  }

  public boolean matches(String text) {
    return matches(text.getBytes(UTF_8));
  }

  boolean matches(byte[] string) {
    return matches(string, 0, string.length);
  }

  /** Whether the string between two places in an array matches. */
  public boolean matches(byte[] array, int start, int end) {
    int at = segments[0].endIfAt(array, start, end, 0);
    int last = segments.length - 1;
    if (last == 0) {
      return at == end;
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = segments[i].endOfFirst(array, at, end);
    }
    return at >= 0 && segments[last].ends(array, at, end);
  }
}
