package io.mzmysql.replication.settings;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Everything that defines a source.
 *
 * @param dataDir null for a temporary folder
 * @param retryInterval the pause between attempts to reach MySQL; negative for no retry
 * @param linger how long the replicator outlives its last connection
 */
public record SourceSettings(
    String name,
    UpstreamSettings upstream,
    MirrorSettings mirror,
    ReadSettings read,
    @Nullable Path dataDir,
    Duration retryInterval,
    Duration linger) {

  public SourceSettings withRead(ReadSettings other) {
    return new SourceSettings(name, upstream, mirror, other, dataDir, retryInterval, linger);
  }
}
