package io.mzmysql.store;

import io.mzmysql.store.StoreException.Reason;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.LongDataType;
import org.jspecify.annotations.Nullable;

/**
 * The MVStore file: column values of blocks, and the records of the last checkpoint. Blocks are
 * committed whenever enough have gathered; they count only once a checkpoint lists them.
 */
final class StoreFile {
  /** Raise it with any change to the stored bytes, and migrate the older files. */
  static final int FORMAT_VERSION = 1;

  private static final int SLOT_BITS = 13;
  private static final long SMALL_FILE_BYTES = 64L << 20;

  /** MVStore reuses its write buffer only while that stays under 4 MB. */
  private static final int COMMIT_BYTES = 2 << 20;

  private static final int LEAST_FILL_PERCENT = 70;
  private static final int COMPACTION_STEP_BYTES = 8 << 20;
  private static final int FULL_COMPACTION_MILLIS = 60_000;

  private final Path path;
  private final MVStore store;
  private final MVMap<Long, byte[]> blocks;
  private final RecordMap records;
  private final BlockCache cache;
  private final Health health;
  private final boolean durable;

  // Guarded by this.
  private long nextBlock;
  private @Nullable Audit audit;

  /** Keeps MVStore from overwriting what the last synced commit needs, should the power fail. */
  private MVStore.TxCounter synced;

  private StoreFile(StoreOptions options, MVStore store, Health health) {
    this.path = options.file();
    this.store = store;
    this.health = health;
    cache = options.budget().cache();
    durable = options.durable();
    store.setRetentionTime(0);
    store.setVersionsToKeep(0);
    synced = store.registerVersionUsage();
    blocks =
        store.openMap(
            "blocks",
            new MVMap.Builder<Long, byte[]>()
                .keyType(LongDataType.INSTANCE)
                .valueType(ByteArrayDataType.INSTANCE));
    records = new RecordMap(store, path);
    nextBlock = blocks.isEmpty() ? 0 : blockOf(blocks.lastKey()) + 1;
    store.setStoreVersion(FORMAT_VERSION);
  }

  static StoreFile open(StoreOptions options, Health health) {
    Path path = options.file();
    if (path.toFile().length() > 0) {
      findLastCommit(path);
    }
    MVStore store = builder(path).open();
    try {
      return new StoreFile(options, store, health);
    } catch (RuntimeException e) {
      store.closeImmediately();
      throw e;
    }
  }

  /**
   * MVStore falls back to an earlier commit in silence: when the last one is cut off, and now and
   * then after a crash, when its quick search stops too soon. Its full search tells the two apart.
   */
  private static void findLastCommit(Path path) {
    if (!opensAtLastCommit(path, builder(path))) {
      if (!opensAtLastCommit(path, builder(path).recoveryMode())) {
        throw Health.damaged(path, "its last commit is missing");
      }
      // Closing records the commit that was found.
      builder(path).recoveryMode().open().close();
    }
  }

  private static boolean opensAtLastCommit(Path path, MVStore.Builder builder) {
    // Read-only, since opening for writing already changes the file's header.
    MVStore store = builder.readOnly().open();
    try {
      int version = store.getStoreVersion();
      if (version > FORMAT_VERSION) {
        throw new StoreException(
            Reason.NEWER_FORMAT,
            "%s has format version %d, and this mzmysql reads up to %d."
                .formatted(path, version, FORMAT_VERSION),
            null);
      }
      return store.getCurrentVersion()
          >= DataUtils.readHexLong(store.getStoreHeader(), "version", 0);
    } finally {
      store.closeImmediately();
    }
  }

  private static MVStore.Builder builder(Path path) {
    // The small page cache is for inner pages; decoded blocks have their own.
    return new MVStore.Builder()
        .fileName(UninterruptibleFile.nameOf(path))
        .autoCommitDisabled()
        .autoCommitBufferSize(0)
        .cacheSize(2)
        .cacheConcurrency(4);
  }

  BlockCache cache() {
    return cache;
  }

  Map<String, byte[]> readRecords() {
    return records.readAll();
  }

  /**
   * Starts the audit of the file against the blocks of its checkpoint, given as ids with their
   * column counts. A small file is audited at once.
   */
  synchronized void beginAudit(Map<Long, Integer> listed) {
    audit = new Audit(blocks, listed, path);
    while (audit != null && path.toFile().length() <= SMALL_FILE_BYTES) {
      continueAudit();
    }
  }

  /** Audits some more of the file. Every read checks its own value, so no answer waits for this. */
  synchronized void continueAudit() {
    Audit running = audit;
    if (running != null) {
      health.check();
      try {
        running.step().forEach(orphan -> write(() -> blocks.remove(orphan)));
      } catch (RuntimeException e) {
        throw Health.explain(path, e, Reason.DAMAGED);
      }
      audit = running.isDone() ? null : running;
    }
  }

  long putBlock(byte[][] values) {
    long id = newBlockId();
    for (int slot = 0; slot < values.length; slot++) {
      Checksums.seal(keyOf(id, slot), values[slot]);
    }
    write(
        () -> {
          for (int slot = 0; slot < values.length; slot++) {
            blocks.put(keyOf(id, slot), values[slot]);
          }
        });
    return id;
  }

  private synchronized long newBlockId() {
    return nextBlock++;
  }

  byte[] getBlock(long id, int slot) {
    health.check();
    Long key = keyOf(id, slot);
    MVStore.TxCounter usage = store.registerVersionUsage();
    try {
      byte[] value = blocks.get(key);
      if (value == null || !Checksums.intact(key, value)) {
        throw Health.damaged(path, "a block is missing or fails its checksum");
      }
      return value;
    } catch (RuntimeException e) {
      throw health.fail(Health.explain(path, e, Reason.DAMAGED));
    } finally {
      // Only a commit may follow this up by freeing chunks, or a reader would do the writer's work.
      store.decrementVersionUsageCounter(usage);
    }
  }

  void removeBlock(long id, int slots) {
    write(
        () -> {
          for (int slot = 0; slot < slots; slot++) {
            blocks.remove(keyOf(id, slot));
          }
        });
  }

  static long blockOf(long key) {
    return key >>> SLOT_BITS;
  }

  private static Long keyOf(long id, int slot) {
    return (id << SLOT_BITS) | slot;
  }

  /** Changes records atomically, and returns once they and all earlier blocks are on the disk. */
  void checkpoint(Consumer<StateFormat.Records> changes) {
    write(
        () -> {
          records.change(changes);
          commit();
        });
    MVStore.TxCounter committed = store.registerVersionUsage();
    store.sync();
    protect(committed);
  }

  /** Moves some live pages out of chunks that are mostly dead, so that their room can be reused. */
  void tidy() {
    write(
        () -> {
          if (store.compact(LEAST_FILL_PERCENT, COMPACTION_STEP_BYTES)) {
            commit();
          }
        });
  }

  /** Gives free room back to the file system. Writers wait meanwhile. */
  void shrink() {
    write(
        () -> {
          commit();
          store.sync();
          // Compaction syncs by itself before it overwrites anything.
          store.deregisterVersionUsage(synced);
          store.compactFile(FULL_COMPACTION_MILLIS);
          store.sync();
          synced = store.registerVersionUsage();
        });
  }

  private synchronized void write(Runnable change) {
    health.check();
    try {
      change.run();
      if (store.getUnsavedMemory() > COMMIT_BYTES) {
        commit();
      }
    } catch (RuntimeException | Error e) {
      throw health.fail(e);
    }
  }

  private void commit() {
    store.commit();
    if (!durable) {
      protect(store.registerVersionUsage());
    }
  }

  private synchronized void protect(MVStore.TxCounter usage) {
    store.deregisterVersionUsage(synced);
    synced = usage;
  }

  synchronized void close() {
    boolean worthSaving = durable && health.isGood();
    health.closed();
    try {
      if (worthSaving) {
        store.deregisterVersionUsage(synced);
        store.close();
      }
    } finally {
      store.closeImmediately();
      cache.invalidateAll(this);
    }
  }
}
