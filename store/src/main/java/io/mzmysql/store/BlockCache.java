package io.mzmysql.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jspecify.annotations.Nullable;

/** Decoded columns of stored blocks. */
final class BlockCache {
  record Key(StoredBlock block, int columnId) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && block == key.block && columnId == key.columnId;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(block.id() * 0x9E3779B97F4A7C15L) + columnId;
    }
  }

  private final Cache<Key, Vector> vectors;

  BlockCache(long bytes) {
    vectors =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .<Key, Vector>weigher((key, vector) -> vector.heapBytes())
            .executor(Runnable::run)
            .build();
  }

  @Nullable Vector get(Key key) {
    return vectors.getIfPresent(key);
  }

  void put(Key key, Vector vector) {
    vectors.put(key, vector);
  }

  void invalidate(Key key) {
    vectors.invalidate(key);
  }

  void invalidateAll(StoreFile file) {
    vectors.asMap().keySet().removeIf(key -> key.block().belongsTo(file));
  }
}
