package io.mzmysql.replication.settings;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What is mirrored and how it is kept. A null limit takes its default from the heap or from {@code
 * memoryLimit}; a null rate is unlimited.
 *
 * @param retainHistory null for {@code forever}
 * @param pollInterval the pause between two polls; null if changes come from the binlog
 */
public record MirrorSettings(
    Selection selection,
    @Nullable Long memoryLimit,
    Duration maxFlushDataTime,
    BufferLimit perTable,
    BufferLimit perSource,
    @Nullable Long copyRowsPerSecond,
    boolean orderByOnlyPrimaryKey,
    boolean skipUnsupportedTables,
    @Nullable Duration retainHistory,
    @Nullable Duration pollInterval) {
  /** The size at which write buffers are flushed. */
  public record BufferLimit(@Nullable Long rows, @Nullable Long bytes) {
    public static final BufferLimit DEFAULT = new BufferLimit(null, null);
  }
}
