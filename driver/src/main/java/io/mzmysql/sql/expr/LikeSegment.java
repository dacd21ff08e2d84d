package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.Collation;
import java.util.Arrays;

/** A run of characters and {@code _} in a {@link LikePattern}, and the search for it in bytes. */
final class LikeSegment {
  static final int ANY_ONE = -1;

  private static final int SLOT_BITS = 8;
  private static final int SLOTS = 1 << SLOT_BITS;

  /** How many elements are searched for at once, a bit each. */
  private static final int WINDOW = 19;

  private static final int REPLACEMENT = 0xFFFD;

  private final int[] elements;
  private final Collation collation;
  private final boolean binary;
  private final int window;

  /**
   * By the low bits of a {@link #key}: its high bits plus one, then which of the window's elements
   * accept the character. Threads may race to fill it.
   */
  private final int[] known;

  LikeSegment(int[] elements, Collation collation) {
    this.elements = elements;
    this.collation = collation;
    binary = collation.isBinary();
    window = Math.min(elements.length, WINDOW);
    known = new int[window == 0 ? 0 : SLOTS];
  }

  /** The characters before the first {@code _}. */
  String prefix() {
    int length = (int) Arrays.stream(elements).takeWhile(element -> element != ANY_ONE).count();
    return new String(elements, 0, length);
  }

  /** Matches the elements from {@code first} on at a place; gives the end, or -1. */
  int endIfAt(byte[] text, int from, int end, int first) {
    int at = from;
    for (int element = first; element < elements.length; element++) {
      if (at == end) {
        return -1;
      }
      int next = next(text, at, end);
      int character = character(text, at, next);
      if (character != elements[element]
          && !(element < window
              ? (accepting(character) >>> element & 1) != 0
              : accepts(element, character))) {
        return -1;
      }
      at = next;
    }
    return at;
  }

  /** The end of the first match from a place on, or -1. It is the shift-and search. */
  int endOfFirst(byte[] text, int from, int end) {
    if (window == 0) {
      return from;
    }
    int[] cached = known;
    int whole = 1 << (window - 1);
    int unknownOrWhole = -1 << WINDOW | whole;
    int matched = 0;
    int at = from;
    while (at < end) {
      // This loop makes no call, which is what lets it run fast.
      for (; at < end; at++) {
        int bits = cached[text[at] & 0xFF] ^ tag(0);
        int longer = (matched << 1 | (-1 << WINDOW | 1)) & bits;
        if ((longer & unknownOrWhole) != 0) {
          break;
        }
        matched = longer;
      }
      if (at < end) {
        int start = at;
        at = next(text, start, end);
        matched = (matched << 1 | 1) & accepting(character(text, start, at));
        int found = (matched & whole) == 0 ? -1 : endIfAt(text, at, end, window);
        if (found >= 0) {
          return found;
        }
      }
    }
    return -1;
  }

  /** Whether the text from a place on ends with this. */
  boolean ends(byte[] text, int from, int end) {
    int at = end;
    for (int i = 0; i < elements.length; i++) {
      do {
        if (at-- == from) {
          return false;
        }
      } while (continues(text[at]));
    }
    return endIfAt(text, at, end, 0) >= 0;
  }

  /** Where the character after the one at a place starts. */
  private int next(byte[] text, int at, int end) {
    int next = at + 1;
    while (next < end && continues(text[next])) {
      next++;
    }
    return next;
  }

  private boolean continues(byte unit) {
    return (unit & 0xC0) == 0x80 && !binary;
  }

  private static int character(byte[] text, int start, int end) {
    int size = end - start;
    if (size == 1) {
      return text[start] & 0xFF;
    }
    int character = text[start] & (0x7F >> size);
    for (int at = start + 1; at < end; at++) {
      character = character << 6 | (text[at] & 0x3F);
    }
    // MariaDB lets surrogates into UTF-8.
    return size == 3 && Character.isSurrogate((char) character) ? REPLACEMENT : character;
  }

  /** A character of one byte is its own key, and no other has the key of a byte. */
  private int key(int character) {
    return binary || character < 0x80 ? character : character + SLOTS;
  }

  private static int tag(int key) {
    return ((key >>> SLOT_BITS) + 1) << WINDOW;
  }

  private int accepting(int character) {
    int key = key(character);
    int bits = known[key & (SLOTS - 1)] ^ tag(key);
    return bits >>> WINDOW == 0 ? bits : learn(character, key);
  }

  private int learn(int character, int key) {
    int bits = 0;
    for (int element = 0; element < window; element++) {
      bits |= accepts(element, character) ? 1 << element : 0;
    }
    known[key & (SLOTS - 1)] = tag(key) | bits;
    return bits;
  }

  private boolean accepts(int element, int character) {
    int wanted = elements[element];
    return wanted == character
        || wanted == ANY_ONE
        || (!binary && collation.matches(wanted, character));
  }
}
