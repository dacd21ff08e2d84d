package io.mzmysql.replication.source;

import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The replicators of this class loader, each shared by its connections and stopped after the last.
 */
final class Replicators {
  /** What connections must have in common. Passwords and timeouts may differ. */
  private record Key(
      String name,
      UpstreamSettings upstream,
      MirrorSettings mirror,
      @Nullable Path dataDir,
      Duration retryInterval) {
    static Key of(SourceSettings settings) {
      Path dataDir = settings.dataDir();
      return new Key(
          settings.name(),
          settings.upstream().withoutPasswordAndTimeouts(),
          settings.mirror(),
          dataDir == null ? null : dataDir.toAbsolutePath().normalize(),
          settings.retryInterval());
    }
  }

  private static final Leases<Replicator> LEASES = new Leases<>();

  private Replicators() {}

  static Leases.Lease<Replicator> acquire(SourceSettings settings) throws SQLException {
    Key key = Key.of(settings);
    return LEASES.acquire(
        key,
        key.dataDir(),
        settings.linger(),
        () -> Replicator.start(settings),
        running -> running.admit(settings.upstream().password()));
  }

  /** A declared source can be changed, so its replicator is shared with no other. */
  static Leases.Lease<Replicator> acquireDeclared(SourceSettings settings, boolean paused)
      throws SQLException {
    return LEASES.acquire(
        new Object(),
        null,
        Duration.ZERO,
        () -> Replicator.startDeclared(settings, paused),
        running -> {});
  }
}
