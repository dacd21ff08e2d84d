package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.replication.types.Bytes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares strings by the weights of their characters, one level after another. Only a {@link
 * Tailoring} weighs several characters together; otherwise what two strings start with alike never
 * counts.
 */
final class Weights {
  /** What follows the last weight under NO PAD. */
  static final int END = -1;

  /** In place of the weight of a character that has none, or several. */
  static final int IRREGULAR = Integer.MIN_VALUE;

  private static final int ASCII = 0x80;

  /** What a string goes on with after its end: the weight of a space, or {@link #END}. */
  final int padding;

  /** The bytes that a weight needs. */
  final int width;

  private final List<CodeTable> levels;
  private final CodeTable first;
  private final Tailoring tailoring;

  private final CharacterSet characterSet;

  /** Whether the encoded bytes are weighed in place of the characters. */
  private final boolean weighsBytes;

  private final int[] asciiWeights = new int[ASCII];

  Weights(List<CodeTable> levels, int width, Collation collation) {
    this.levels = levels;
    this.first = levels.get(0);
    this.tailoring =
        CollationTables.isTailored(collation)
            ? Tailoring.load(CollationTables.rules(collation))
            : Tailoring.NONE;
    this.width = width;
    this.characterSet = collation.characterSet();
    this.weighsBytes = collation.comparesCodes() && !characterSet.isUnicode();
    this.padding = collation.padsWithSpaces() ? first.get(' ') : END;
    Arrays.setAll(
        asciiWeights,
        c -> tailoring.mayStartWith((char) c) ? IRREGULAR : onlyWeight(Character.toString(c)));
  }

  boolean hasOneLevel() {
    return levels.size() == 1;
  }

  /** The first-level weight of one character, or {@link #IRREGULAR}. */
  int onlyWeight(String character) {
    Cursor cursor = cursor(character, 0);
    int weight = cursor.next();
    return weight != END && cursor.next() == END ? weight : IRREGULAR;
  }

  int compare(String a, String b) {
    for (int i = 0; i < a.length() || i < b.length(); i++) {
      int left = i < a.length() ? quickWeight(a.charAt(i)) : padding;
      int right = i < b.length() ? quickWeight(b.charAt(i)) : padding;
      if (left == IRREGULAR || right == IRREGULAR) {
        return compareInFull(a, b);
      }
      if (left != right) {
        return left - right;
      }
    }
    return hasOneLevel() ? 0 : compareInFull(a, b);
  }

  /** Whether two characters have the same weights, without padding. */
  boolean matches(int a, int b) {
    if (a < ASCII
        && b < ASCII
        && asciiWeights[a] != asciiWeights[b]
        && tailoring == Tailoring.NONE) {
      return false;
    }
    String left = Character.toString(a);
    String right = Character.toString(b);
    return compare(left, right) == 0 && onlyWeight(left) == onlyWeight(right);
  }

  boolean startsWith(String text, int from, String prefix) {
    for (int level = 0; level < levels.size(); level++) {
      Cursor held = cursor(text, level);
      held.position = from;
      Cursor wanted = cursor(prefix, level);
      for (int weight = wanted.next(); weight != END; weight = wanted.next()) {
        if (weight != held.next()) {
          return false;
        }
      }
    }
    return true;
  }

  int compareInFull(String a, String b) {
    int order = 0;
    for (int level = 0; level < levels.size() && order == 0; level++) {
      Cursor left = cursor(a, level);
      Cursor right = cursor(b, level);
      do {
        order = left.nextPadded() - right.nextPadded();
      } while (order == 0 && !(left.ended && right.ended));
    }
    return order;
  }

  byte[] key(String text) {
    byte[] quick = padding == END && width == 2 && hasOneLevel() ? quickKey(text) : null;
    return quick != null ? quick : fullKey(text);
  }

  /** The key under the default collation, unless a character is irregular. */
  private byte @Nullable [] quickKey(String text) {
    byte[] key = new byte[2 * text.length()];
    for (int i = 0; i < text.length(); i++) {
      int weight = quickWeight(text.charAt(i));
      if (weight == IRREGULAR) {
        return null;
      }
      key[2 * i] = (byte) (weight >> Byte.SIZE);
      key[2 * i + 1] = (byte) weight;
    }
    return key;
  }

  private byte[] fullKey(String text) {
    var key = new Key(text.length());
    for (int level = 0; level < levels.size(); level++) {
      if (level > 0) {
        key.add(0, width);
      }
      Cursor cursor = cursor(text, level);
      int spaces = 0;
      for (int weight = cursor.next(); weight != END; weight = cursor.next()) {
        if (weight == padding) {
          spaces++;
        } else {
          for (; spaces > 0; spaces--) {
            key.addSpace(weight);
          }
          key.add(weight, width);
        }
      }
    }
    if (padding != END) {
      key.addSpace(padding);
    }
    return Arrays.copyOf(key.bytes, key.length);
  }

  Cursor cursor(String text, int level) {
    return new Cursor(
        level, weighsBytes ? new String(characterSet.encode(text), ISO_8859_1) : text);
  }

  /** As {@link #onlyWeight}, but it gives up wherever more than a look-up is needed. */
  int quickWeight(char c) {
    if (c < ASCII) {
      return asciiWeights[c];
    }
    int run = first.run(c);
    boolean plain =
        !weighsBytes
            && !Character.isSurrogate(c)
            && first.count(run) == 1
            && !tailoring.mayStartWith(c);
    return plain ? first.value(run, 0, c) : IRREGULAR;
  }

  /** Gives the weights of a string at one level. */
  final class Cursor {
    private final CodeTable table;
    private final String text;
    private final int level;

    /** The weights being given, if they are the tailoring's. */
    private int @Nullable [] tailored;

    private int position;
    private int codePoint;
    private int run;
    private int given;
    private int count;
    private boolean ended;

    private Cursor(int level, String text) {
      this.level = level;
      this.table = levels.get(level);
      this.text = text;
    }

    int nextPadded() {
      int weight = next();
      return weight == END ? padding : weight;
    }

    private int next() {
      while (given == count) {
        if (position == text.length()) {
          ended = true;
          return END;
        }
        advance();
      }
      return tailored != null ? tailored[given++] : table.value(run, given++, codePoint);
    }

    private void advance() {
      given = 0;
      Tailoring.Entry entry = tailoring.at(text, position);
      if (entry != null) {
        position += entry.length();
        tailored = entry.levels().get(level);
        count = tailored.length;
      } else {
        tailored = null;
        codePoint = text.codePointAt(position);
        position += Character.charCount(codePoint);
        if (characterSet == CharacterSet.UCS2 && Ucs2Encoding.isStandIn(codePoint)) {
          // The tables leave surrogates out. Their weights rise as those of the codes after them.
          codePoint &= Character.MAX_VALUE;
          run = table.run(Character.MAX_SURROGATE + 1);
        } else {
          run = table.run(codePoint);
        }
        count = table.count(run);
      }
    }
  }

  private final class Key {
    private byte[] bytes;
    private int length;

    Key(int characters) {
      bytes = new byte[(characters + 4) * width];
    }

    /**
     * Under PAD SPACE a string ends in endless spaces, so a space sorts by whether the next other
     * weight is below a space, missing, or above.
     */
    void addSpace(int nextWeight) {
      add(padding, width);
      add(1 + Integer.signum(nextWeight - padding), 1);
    }

    void add(int value, int size) {
      if (length + size > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      }
      Bytes.putBigEndian(bytes, length, size, value);
      length += size;
    }
  }
}
