package io.mzmysql.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the blocks that the file held on opening. It finds damage before a query does, and
 * the blocks that a crash left unlisted.
 */
final class Audit {
  private static final long STEP_BYTES = 16L << 20;

  private final MVMap<Long, byte[]> blocks;
  private final Map<Long, Integer> listed;
  private final Path path;
  private final @Nullable Long lastKey;
  private long nextKey;

  Audit(MVMap<Long, byte[]> blocks, Map<Long, Integer> listed, Path path) {
    this.blocks = blocks;
    this.listed = listed;
    this.path = path;
    lastKey = blocks.lastKey();
    if (blocks.sizeAsLong() < listed.values().stream().mapToLong(count -> count).sum()) {
      throw Health.damaged(path, "a block is missing");
    }
  }

  boolean isDone() {
    return lastKey == null || nextKey > lastKey;
  }

  /** Checks the next values, and returns the keys of the unlisted ones among them. */
  List<Long> step() {
    List<Long> orphans = new ArrayList<>();
    Cursor<Long, byte[]> cursor = blocks.cursor(nextKey, lastKey, false);
    for (long bytes = 0; bytes < STEP_BYTES && !isDone(); ) {
      if (!cursor.hasNext()) {
        nextKey = Long.MAX_VALUE;
        break;
      }
      Long key = cursor.next();
      if (!Checksums.intact(key, cursor.getValue())) {
        throw Health.damaged(path, "a block fails its checksum");
      }
      if (!listed.containsKey(StoreFile.blockOf(key))) {
        orphans.add(key);
      }
      bytes += cursor.getValue().length;
      nextKey = key + 1;
    }
    return orphans;
  }
}
