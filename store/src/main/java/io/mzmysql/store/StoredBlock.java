package io.mzmysql.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** A block in the file: one value per column, decoded on demand through the cache. */
final class StoredBlock extends Block {
  /** Stands for {@link #places} in the cache, where no column has this id. */
  private static final int PLACES = Integer.MIN_VALUE;

  private final StoreFile file;
  private final long id;
  private final long bytes;

  /** The least and the greatest value of each slot, in turn. */
  private final long[] bounds;

  /** How many parts list this block: a merge keeps the blocks that it does not change. */
  private final AtomicInteger owners = new AtomicInteger();

  private StoredBlock(
      StoreFile file,
      long id,
      ColumnSlots slots,
      int rows,
      int deletes,
      long bytes,
      long[] bounds) {
    super(slots, rows, deletes);
    this.file = file;
    this.id = id;
    this.bytes = bytes;
    this.bounds = bounds;
  }

  /** Tries to compress the flagged columns, and clears the flags of those that did not shrink. */
  static StoredBlock write(
      StoreFile file, ColumnSlots slots, Vector[] vectors, int deletes, boolean[] compressible) {
    long[] bounds = new long[2 * vectors.length];
    byte[][] values = new byte[vectors.length][];
    long bytes = 0;
    for (int slot = 0; slot < vectors.length; slot++) {
      LongBounds range = LongBounds.of(vectors[slot]);
      bounds[2 * slot] = range.least();
      bounds[2 * slot + 1] = range.greatest();
      values[slot] = VectorCodec.encode(vectors[slot], range, compressible[slot]);
      compressible[slot] = VectorCodec.isCompressed(values[slot]);
      bytes += values[slot].length;
    }
    long id = file.putBlock(values);
    return new StoredBlock(file, id, slots, vectors[0].size(), deletes, bytes, bounds);
  }

  void describe(DataOutput out) throws IOException {
    out.writeLong(id);
    out.writeInt(rows());
    out.writeInt(deletes());
    out.writeLong(bytes);
    for (long bound : bounds) {
      out.writeLong(bound);
    }
  }

  static StoredBlock described(DataInput in, StoreFile file, ColumnSlots slots) throws IOException {
    long id = in.readLong();
    int rows = in.readInt();
    int deletes = in.readInt();
    long bytes = in.readLong();
    long[] bounds = new long[2 * slots.ids().length];
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] = in.readLong();
    }
    return new StoredBlock(file, id, slots, rows, deletes, bytes, bounds);
  }

  long id() {
    return id;
  }

  long bytes() {
    return bytes;
  }

  void retain() {
    owners.incrementAndGet();
  }

  void release() {
    if (owners.decrementAndGet() == 0) {
      file.removeBlock(id, slots().ids().length);
      file.cache().invalidate(new BlockCache.Key(this, PLACES));
      for (int column : slots().ids()) {
        file.cache().invalidate(new BlockCache.Key(this, column));
      }
    }
  }

  boolean belongsTo(StoreFile other) {
    return file == other;
  }

  @Override
  public boolean mayHold(StoredColumn column, long low, long high) {
    int slot = slots().slotOf(column);
    return slot == ColumnSlots.ABSENT || (bounds[2 * slot] <= high && bounds[2 * slot + 1] >= low);
  }

  @Override
  long newestVersion() {
    return bounds[2 * slots().slotOf(StoredColumn.VERSION) + 1];
  }

  @Override
  Vector vector(int slot, boolean keep) {
    BlockCache.Key key = new BlockCache.Key(this, slots().ids()[slot]);
    Vector cached = file.cache().get(key);
    return cached != null
        ? cached
        : remember(key, VectorCodec.decode(file.getBlock(id, slot)), keep);
  }

  @Override
  Vector backfilled(StoredColumn column, boolean keep) {
    BlockCache.Key key = new BlockCache.Key(this, column.id());
    Vector cached = file.cache().get(key);
    return cached != null ? cached : remember(key, computeBackfill(column), keep);
  }

  @Override
  long[] places() {
    BlockCache.Key key = new BlockCache.Key(this, PLACES);
    Vector cached = file.cache().get(key);
    return (cached != null ? cached : remember(key, new Vector(new long[rows()], null), true))
        .longs();
  }

  private Vector remember(BlockCache.Key key, Vector vector, boolean keep) {
    if (keep) {
      file.cache().put(key, vector);
    }
    return vector;
  }
}
