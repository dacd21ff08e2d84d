package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts entries that arrive in key order into the blocks of one part. */
final class PartWriter {
  private static final int BLOCK_BYTES = 192 << 10;

  /** A merge rewrites smaller blocks even when it changes nothing in them. */
  private static final int LEAST_KEPT_BYTES = BLOCK_BYTES / 8;

  /** A column that did not compress is tried again after so many blocks. */
  private static final int BLOCKS_PER_TRIAL = 16;

  private final Shape shape;
  private final @Nullable StoreFile file;
  private final long supersededBy;
  private final List<Block> blocks = new ArrayList<>();
  private final Vector[] firstKeys;
  private final Vector[] lastKeys;
  private final boolean[] compressible;
  private int written;

  // Entries are gathered a block at a time and copied by column, which is much faster than by row.
  private Vector[][] sources = new Vector[16][];
  private int[] sourceRows = new int[16];
  private int gathered;
  private Vector[] pending;
  private int rows;
  private int deletes;
  private long bytes;

  /** Writes to {@code file}, or with null keeps the blocks in memory. */
  PartWriter(Shape shape, @Nullable StoreFile file, long supersededBy) {
    this.shape = shape;
    this.file = file;
    this.supersededBy = supersededBy;
    firstKeys = shape.newKeyVectors();
    lastKeys = shape.newKeyVectors();
    pending = shape.newVectors();
    compressible = new boolean[pending.length];
  }

  void append(Vector[] entries, int row) {
    if (gathered == sources.length) {
      sources = Arrays.copyOf(sources, 2 * gathered);
      sourceRows = Arrays.copyOf(sourceRows, 2 * gathered);
    }
    sources[gathered] = entries;
    sourceRows[gathered++] = row;
    bytes += shape.bytes(entries, row);
    deletes += Shape.deletes(entries, row) ? 1 : 0;
    if (++rows == Block.MAX_ROWS || bytes >= BLOCK_BYTES) {
      closeBlock();
    }
  }

  /** Copies the entries appended so far, so that their sources can leave memory or be reused. */
  void detach() {
    int start = 0;
    while (start < gathered) {
      Vector[] source = sources[start];
      int end = start + 1;
      while (end < gathered && sources[end] == source) {
        end++;
      }
      for (int column = 0; column < pending.length; column++) {
        pending[column].gather(source[column], sourceRows, start, end);
      }
      start = end;
    }
    Arrays.fill(sources, 0, gathered, null);
    gathered = 0;
  }

  static boolean isWorthKeeping(Block block) {
    return block instanceof StoredBlock stored
        && (stored.rows() >= Block.MAX_ROWS / 2 || stored.bytes() >= LEAST_KEPT_BYTES);
  }

  /** Lists a block of another part as it is. */
  void keep(Part part, int block) {
    closeBlock();
    list(part.blocks()[block], part.firstKeys(), block, part.lastKeys(), block);
  }

  /** Returns the part, or nothing if no entry came. */
  List<Part> finish() {
    closeBlock();
    return blocks.isEmpty()
        ? List.of()
        : List.of(new Part(blocks.toArray(Block[]::new), firstKeys, lastKeys, supersededBy));
  }

  private void closeBlock() {
    if (rows == 0) {
      return;
    }
    detach();
    Vector[] keys = shape.keys(pending);
    if (file == null) {
      list(new MemoryBlock(shape.slots(), pending, deletes), keys, 0, keys, rows - 1);
      pending = shape.newVectors();
    } else {
      if (written++ % BLOCKS_PER_TRIAL == 0) {
        Arrays.fill(compressible, true);
      }
      list(
          StoredBlock.write(file, shape.slots(), pending, deletes, compressible),
          keys,
          0,
          keys,
          rows - 1);
      for (Vector vector : pending) {
        vector.truncate(0);
      }
    }
    rows = 0;
    deletes = 0;
    bytes = 0;
  }

  private void list(Block block, Vector[] first, int firstRow, Vector[] last, int lastRow) {
    blocks.add(block);
    for (int part = 0; part < firstKeys.length; part++) {
      firstKeys[part].append(first[part], firstRow);
      lastKeys[part].append(last[part], lastRow);
    }
  }
}
