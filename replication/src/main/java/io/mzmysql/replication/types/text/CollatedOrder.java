package io.mzmysql.replication.types.text;

import io.mzmysql.store.ValueOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A collation's order over stored bytes. Bytes that are whole characters are never decoded. */
final class CollatedOrder implements ValueOrder {
  private static final int BYTE_VALUES = 256;
  private static final int ASCII = 0x80;

  /** In a prefix: the weights that follow are written in full, not as ranks. */
  private static final int ESCAPE = 0xFF;

  private final String name;
  private final CharacterSet characterSet;
  private final Weights weights;

  /** Whether any byte shows if a character starts there. */
  private final boolean selfSynchronizing;

  private final boolean utf8;

  /** The first-level weight of each byte that is a character. */
  private final int[] byteWeights = new int[BYTE_VALUES];

  /** END and the weights of ASCII, in order. A weight's index is its rank, which fits a byte. */
  private final int[] ranked;

  private final int[] byteRanks = new int[BYTE_VALUES];
  private final int paddingRank;

  CollatedOrder(String name, CharacterSet characterSet, Weights weights) {
    this.name = name;
    this.characterSet = characterSet;
    this.weights = weights;
    utf8 = characterSet == CharacterSet.UTF8MB4;
    selfSynchronizing = utf8 || characterSet.maxBytes() == 1;
    int wholeBelow = characterSet.maxBytes() == 1 ? BYTE_VALUES : ASCII;
    boolean wide = characterSet.isUnicode() && !utf8;
    Arrays.setAll(
        byteWeights,
        b ->
            b < wholeBelow && !wide
                ? weights.onlyWeight(characterSet.decode(new byte[] {(byte) b}))
                : Weights.IRREGULAR);
    ranked =
        IntStream.rangeClosed(0, ASCII)
            .map(c -> Math.max(Weights.END, c == ASCII ? Weights.END : asciiWeight(c)))
            .sorted()
            .distinct()
            .toArray();
    Arrays.setAll(byteRanks, b -> Arrays.binarySearch(ranked, byteWeights[b]));
    paddingRank = Arrays.binarySearch(ranked, weights.padding);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
    int same = Arrays.mismatch(a, aOffset, aOffset + aLength, b, bOffset, bOffset + bLength);
    if (same < 0) {
      return 0;
    }
    int start = selfSynchronizing ? same : 0;
    while (utf8 && start > 0 && start < aLength && (a[aOffset + start] & 0xC0) == 0x80) {
      start--;
    }
    int i = start;
    for (; i < aLength || i < bLength; i++) {
      int left = i < aLength ? byteWeights[a[aOffset + i] & 0xFF] : weights.padding;
      int right = i < bLength ? byteWeights[b[bOffset + i] & 0xFF] : weights.padding;
      if (left == Weights.IRREGULAR || right == Weights.IRREGULAR) {
        break;
      }
      if (left != right) {
        return left - right;
      }
    }
    if (i >= aLength && i >= bLength && weights.hasOneLevel()) {
      return 0;
    }
    int order = utf8 ? firstWeights(a, aOffset + i, aLength - i, b, bOffset + i, bLength - i) : 0;
    return order != 0
        ? order
        : weights.compareInFull(
            characterSet.decode(a, aOffset + start, aLength - start),
            characterSet.decode(b, bOffset + start, bLength - start));
  }

  /** The order of two characters of UTF-8, or 0 if their weights do not settle it. */
  private int firstWeights(byte[] a, int aAt, int aLeft, byte[] b, int bAt, int bLeft) {
    int left = aLeft > 0 ? utf8Weight(a, aAt, aLeft) : weights.padding;
    int right = bLeft > 0 ? utf8Weight(b, bAt, bLeft) : weights.padding;
    return left == Weights.IRREGULAR || right == Weights.IRREGULAR ? 0 : left - right;
  }

  private int utf8Weight(byte[] array, int at, int left) {
    int lead = array[at] & 0xFF;
    int size = lead < ASCII ? 1 : lead < 0xE0 ? 2 : 3;
    if (size == 1 || size > left || lead >= 0xF0) {
      return byteWeights[lead];
    }
    int character = lead & (0xFF >> (size + 1));
    for (int i = 1; i < size; i++) {
      character = (character << 6) | (array[at + i] & 0x3F);
    }
    return weights.quickWeight((char) character);
  }

  @Override
  public long prefix(byte[] value, int offset, int length) {
    long prefix = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      int rank = i < length ? byteRanks[value[offset + i] & 0xFF] : paddingRank;
      if (rank < 0) {
        return prefix(weights.cursor(characterSet.decode(value, offset, length), 0));
      }
      prefix = (prefix << Byte.SIZE) | rank;
    }
    return prefix;
  }

  /** A weight without a rank takes the rank below it, then an escape, which is above every rank. */
  private long prefix(Weights.Cursor cursor) {
    long prefix = 0;
    int free = Long.SIZE;
    boolean escaped = false;
    while (free > 0) {
      int weight = cursor.nextPadded();
      if (!escaped) {
        int rank = Arrays.binarySearch(ranked, weight);
        escaped = rank < 0;
        free -= escaped ? 2 * Byte.SIZE : Byte.SIZE;
        prefix |= place(escaped ? ((-rank - 2) << Byte.SIZE) | ESCAPE : rank, free);
      }
      if (escaped) {
        free -= Byte.SIZE * weights.width;
        prefix |= place(Math.max(weight, 0), free);
      }
    }
    return prefix;
  }

  private static long place(long value, int shift) {
    return shift >= 0 ? value << shift : value >>> -shift;
  }

  private int asciiWeight(int character) {
    return weights.onlyWeight(Character.toString(character));
  }
}
