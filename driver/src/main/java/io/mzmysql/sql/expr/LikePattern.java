package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.Collation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A compiled LIKE pattern. It compares character by character, so trailing spaces count. */
public final class LikePattern {
  private static final int ANY_ONE = -1;

  /** What stands before, between and after the percent signs. */
  private final Segment[] segments;

  /** The escape is one character, or empty for none. */
  public LikePattern(String pattern, String escape, Collation collation) {
    int mark = escape.isEmpty() ? -1 : escape.codePointAt(0);
    int[] written = pattern.codePoints().toArray();
    List<Segment> parsed = new ArrayList<>();
    IntStream.Builder elements = IntStream.builder();
    for (int i = 0; i < written.length; i++) {
      int character = written[i];
      if (character == '%') {
        parsed.add(new Segment(elements.build().toArray(), collation));
        elements = IntStream.builder();
      } else if (character == mark && i + 1 < written.length) {
        elements.add(written[++i]);
      } else {
        elements.add(character == '_' ? ANY_ONE : character);
      }
    }
    parsed.add(new Segment(elements.build().toArray(), collation));
    segments = parsed.toArray(Segment[]::new);
  }

  /** The characters before the first wildcard. */
  public String prefix() {
    int[] elements = segments[0].elements;
    int length = (int) Arrays.stream(elements).takeWhile(element -> element != ANY_ONE).count();
    return new String(elements, 0, length);
  }

  public boolean matches(String text) {
    int at = segments[0].endIfAt(text, 0, 0);
    int last = segments.length - 1;
    if (last == 0) {
      return at == text.length();
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = segments[i].endOfFirst(text, at);
    }
    return at >= 0 && segments[last].ends(text, at);
  }

  /** A run of characters and {@code _}. */
  private static final class Segment {
    private static final int SLOT_BITS = 8;
    private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;

    /** How many elements are searched for at once, a bit each. */
    private static final int WINDOW = 19;

    private final int[] elements;
    private final Collation collation;
    private final int window;

    /**
     * By a character's low bits: its high bits plus one, then which of the window's elements accept
     * it. Threads may race to fill it.
     */
    private final int[] known;

    Segment(int[] elements, Collation collation) {
      this.elements = elements;
      this.collation = collation;
      window = Math.min(elements.length, WINDOW);
      known = new int[window == 0 ? 0 : 1 << SLOT_BITS];
    }

    /** Matches the elements from {@code first} on at a place; gives the end, or -1. */
    int endIfAt(String text, int from, int first) {
      int at = from;
      for (int element = first; element < elements.length; element++) {
        if (at == text.length()) {
          return -1;
        }
        int character = text.codePointAt(at);
        if (character != elements[element]
            && !(element < window
                ? (accepting(character) >>> element & 1) != 0
                : accepts(element, character))) {
          return -1;
        }
        at += Character.charCount(character);
      }
      return at;
    }

    /** The end of the first match from a place on, or -1. It is the shift-and search. */
    int endOfFirst(String text, int from) {
      if (window == 0) {
        return from;
      }
      int[] cached = known;
      int whole = 1 << (window - 1);
      int matched = 0;
      int at = from;
      while (at < text.length()) {
        // This loop makes no call, which is what lets it run fast.
        for (; at < text.length(); at++) {
          char unit = text.charAt(at);
          int bits = cached[unit & SLOT_MASK] ^ tag(unit);
          int next = (matched << 1 | 1) & bits;
          if ((bits >>> WINDOW | (next & whole)) != 0) {
            break;
          }
          matched = next;
        }
        if (at < text.length()) {
          int character = text.codePointAt(at);
          at += Character.charCount(character);
          matched = (matched << 1 | 1) & accepting(character);
          int end = (matched & whole) == 0 ? -1 : endIfAt(text, at, window);
          if (end >= 0) {
            return end;
          }
        }
      }
      return -1;
    }

    /** Whether the text from a place on ends with this. */
    boolean ends(String text, int from) {
      int at = text.length();
      for (int i = 0; i < elements.length; i++) {
        if (at <= from) {
          return false;
        }
        at -= Character.charCount(text.codePointBefore(at));
      }
      return endIfAt(text, at, 0) >= 0;
    }

    private static int tag(int character) {
      return ((character >>> SLOT_BITS) + 1) << WINDOW;
    }

    private int accepting(int character) {
      int bits = known[character & SLOT_MASK] ^ tag(character);
      return bits >>> WINDOW == 0 ? bits : learn(character);
    }

    private int learn(int character) {
      int bits = 0;
      for (int element = 0; element < window; element++) {
        bits |= accepts(element, character) ? 1 << element : 0;
      }
      // Half of a pair must not pass for a character that is known.
      if (Character.getType(character) != Character.SURROGATE) {
        known[character & SLOT_MASK] = tag(character) | bits;
      }
      return bits;
    }

    private boolean accepts(int element, int character) {
      int wanted = elements[element];
      return wanted == character
          || wanted == ANY_ONE
          || (!collation.isBinary() && collation.matches(wanted, character));
    }
  }
}
