package io.mzmysql.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The record that lists a part's blocks with their bounds and keys. */
final class PartFormat {
  private final StoreFile file;
  private final Map<Long, Integer> columnCounts = new HashMap<>();

  /** A forked table shares blocks with its origin. */
  private final Map<Long, StoredBlock> known = new HashMap<>();

  PartFormat(StoreFile file) {
    this.file = file;
  }

  static void write(Part part, DataOutput out) throws IOException {
    out.writeLong(part.supersededBy());
    out.writeInt(part.blocks().length);
    int[] ids = {};
    for (Block block : part.blocks()) {
      // No ids means the same as in the block before.
      boolean same = Arrays.equals(ids, block.slots().ids());
      ids = block.slots().ids();
      out.writeInt(same ? 0 : ids.length);
      for (int i = 0; !same && i < ids.length; i++) {
        out.writeInt(ids[i]);
      }
      ((StoredBlock) block).describe(out);
    }
    writeKeys(part.firstKeys(), out);
    writeKeys(part.lastKeys(), out);
  }

  Part read(DataInput in, Shape shape) throws IOException {
    long supersededBy = in.readLong();
    Block[] blocks = new Block[in.readInt()];
    ColumnSlots slots = shape.slots();
    for (int i = 0; i < blocks.length; i++) {
      int[] ids = new int[in.readInt()];
      for (int slot = 0; slot < ids.length; slot++) {
        ids[slot] = in.readInt();
      }
      slots = ids.length == 0 ? slots : new ColumnSlots(ids);
      StoredBlock block = StoredBlock.described(in, file, slots);
      columnCounts.put(block.id(), slots.ids().length);
      blocks[i] = known.computeIfAbsent(block.id(), id -> block);
    }
    return new Part(blocks, readKeys(in, shape), readKeys(in, shape), supersededBy);
  }

  /** The blocks of all parts read so far, with their numbers of columns. */
  Map<Long, Integer> blocksRead() {
    return columnCounts;
  }

  private static void writeKeys(Vector[] keys, DataOutput out) throws IOException {
    for (Vector key : keys) {
      byte[] encoded = VectorCodec.encode(key, LongBounds.of(key), true);
      out.writeInt(encoded.length);
      out.write(encoded);
    }
  }

  private static Vector[] readKeys(DataInput in, Shape shape) throws IOException {
    Vector[] keys = new Vector[shape.keyWidth()];
    for (int part = 0; part < keys.length; part++) {
      byte[] encoded = new byte[in.readInt()];
      in.readFully(encoded);
      keys[part] = VectorCodec.decode(encoded);
    }
    return keys;
  }
}
