package io.mzmysql.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a vector, little-endian: flags (1 byte), row count (4), a null bitmap if
 * flagged, packed numbers, the values' bytes, and room for the file's checksum.
 *
 * <p>The numbers are a LONG column's values or a BYTES column's lengths: base (8), shift (1), width
 * (1), then {@code (number - base) >>> shift} in {@code width} bytes each, then 8 spare bytes. A
 * BYTES column's bytes follow as they are or, if flagged, as their size (4) and one LZ4 block.
 */
final class VectorCodec {
  private static final int HOLDS_BYTES = 1;
  private static final int HAS_NULLS = 2;
  private static final int COMPRESSED = 4;
  private static final int FIXED_BYTES = 1 + Integer.BYTES + Long.BYTES + 2 + Long.BYTES;
  private static final int SAMPLE_BYTES = 2048;
  private static final int LEAST_COMPRESSIBLE_BYTES = 256;
  private static final double WORTHWHILE_RATIO = 0.75;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private VectorCodec() {}

  static boolean isCompressed(byte[] stored) {
    return (stored[0] & COMPRESSED) != 0;
  }

  static byte[] encode(Vector vector, LongBounds bounds, boolean triesCompression) {
    int rows = vector.size();
    if (vector.kind() == ColumnKind.LONG) {
      return start(0, vector, vector.longs(), bounds, 0).array();
    }
    long[] lengths = new long[rows];
    Arrays.setAll(lengths, vector::length);
    LongBounds lengthBounds = LongBounds.of(lengths, vector.nulls(), rows);
    int size = vector.offset(rows);
    ByteBuffer packed = triesCompression ? compress(vector.array(), size) : null;
    if (packed == null) {
      return start(HOLDS_BYTES, vector, lengths, lengthBounds, size)
          .put(vector.array(), 0, size)
          .array();
    }
    return start(
            HOLDS_BYTES | COMPRESSED,
            vector,
            lengths,
            lengthBounds,
            Integer.BYTES + packed.remaining())
        .putInt(packed.remaining())
        .put(packed)
        .array();
  }

  static Vector decode(byte[] stored) {
    ByteBuffer in = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    int flags = in.get();
    int rows = in.getInt();
    boolean[] nulls = (flags & HAS_NULLS) == 0 ? null : readNulls(in, rows);
    long[] numbers = readNumbers(in, stored, rows);
    if ((flags & HOLDS_BYTES) == 0) {
      return new Vector(numbers, nulls);
    }
    int[] offsets = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      offsets[row + 1] = offsets[row] + (nulls != null && nulls[row] ? 0 : (int) numbers[row]);
    }
    byte[] bytes = new byte[offsets[rows]];
    if ((flags & COMPRESSED) == 0) {
      in.get(bytes);
    } else {
      int size = in.getInt();
      lz4().safeDecompressor().decompress(stored, in.position(), size, bytes, 0, bytes.length);
    }
    return new Vector(bytes, offsets, nulls);
  }

  private static ByteBuffer start(
      int flags, Vector vector, long[] numbers, LongBounds bounds, int tailBytes) {
    int rows = vector.size();
    BitSet nulls = new BitSet();
    long base = bounds.least();
    long usedBits = 0;
    for (int row = 0; row < rows; row++) {
      if (vector.isNull(row)) {
        nulls.set(row);
      } else {
        usedBits |= numbers[row] - base;
      }
    }
    // Packed dates end in many zero bits.
    int shift = usedBits == 0 ? 0 : Long.numberOfTrailingZeros(usedBits);
    int width = bytesFor(Long.SIZE - Long.numberOfLeadingZeros(usedBits >>> shift));
    int nullBytes = nulls.isEmpty() ? 0 : bytesFor(rows);
    ByteBuffer out =
        ByteBuffer.allocate(FIXED_BYTES + nullBytes + rows * width + tailBytes + Checksums.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    out.put((byte) (flags | (nulls.isEmpty() ? 0 : HAS_NULLS))).putInt(rows);
    out.put(Arrays.copyOf(nulls.toByteArray(), nullBytes));
    out.putLong(base).put((byte) shift).put((byte) width);
    byte[] packed = out.array();
    int at = out.position();
    for (int row = 0; width > 0 && row < rows; row++, at += width) {
      LONGS.set(packed, at, vector.isNull(row) ? 0 : (numbers[row] - base) >>> shift);
    }
    return out.position(at + Long.BYTES);
  }

  private static boolean[] readNulls(ByteBuffer in, int rows) {
    byte[] bitmap = new byte[bytesFor(rows)];
    in.get(bitmap);
    boolean[] nulls = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      nulls[row] = (bitmap[row / Byte.SIZE] & (1 << (row % Byte.SIZE))) != 0;
    }
    return nulls;
  }

  private static long[] readNumbers(ByteBuffer in, byte[] packed, int rows) {
    long base = in.getLong();
    int shift = in.get();
    int width = in.get();
    long mask = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
    long[] numbers = new long[rows];
    int at = in.position();
    if (width == 0) {
      Arrays.fill(numbers, base);
    }
    for (int row = 0; width > 0 && row < rows; row++, at += width) {
      numbers[row] = base + (((long) LONGS.get(packed, at) & mask) << shift);
    }
    in.position(at + Long.BYTES);
    return numbers;
  }

  /** Returns null where LZ4 gains little. A sample decides, as hashes and images are common. */
  private static @Nullable ByteBuffer compress(byte[] bytes, int size) {
    if (size < LEAST_COMPRESSIBLE_BYTES
        || (size > 2 * SAMPLE_BYTES && compress(bytes, SAMPLE_BYTES) == null)) {
      return null;
    }
    byte[] packed = lz4().fastCompressor().compress(bytes, 0, size);
    return packed.length < size * WORTHWHILE_RATIO ? ByteBuffer.wrap(packed) : null;
  }

  /** Plain Java: newer JVMs print a warning for native code and for {@code Unsafe}. */
  private static LZ4Factory lz4() {
    return LZ4Factory.safeInstance();
  }

  private static int bytesFor(int bits) {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }
}
