package io.mzmysql.replication.source;

import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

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

  /** One connection's claim on a replicator. */
  static final class Lease {
    private final Slot slot;
    private final Replicator replicator;
    private final Duration linger;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Lease(Slot slot, Replicator replicator, Duration linger) {
      this.slot = slot;
      this.replicator = replicator;
      this.linger = linger;
    }

    Replicator replicator() {
      return replicator;
    }

    boolean isClosed() {
      return closed.get();
    }

    void close() {
      if (closed.compareAndSet(false, true)) {
        slot.leave(linger);
      }
    }
  }

  private static final Map<Key, Slot> SLOTS = new HashMap<>();

  private Replicators() {}

  static Lease acquire(SourceSettings settings) throws SQLException {
    Key key = Key.of(settings);
    Slot slot;
    List<Slot> rivals;
    synchronized (SLOTS) {
      slot = SLOTS.computeIfAbsent(key, Slot::new);
      slot.users++;
      slot.lingering.countDown();
      rivals = SLOTS.values().stream().filter(slot::competesWith).toList();
    }
    Lease lease = null;
    try {
      // A replicator that only lingers gives its dataDir up to one with other options.
      rivals.forEach(Slot::stopIfIdle);
      lease = new Lease(slot, slot.enter(settings), settings.linger());
      return lease;
    } finally {
      if (lease == null) {
        slot.leave(slot.replicator == null ? Duration.ZERO : settings.linger());
      }
    }
  }

  /** The place of one replicator. Its own lock is held while that starts or stops. */
  private static final class Slot {
    private final Key key;
    private final Thread exitHook = new Thread(this::atExit, "mzmysql-exit");
    private volatile @Nullable Replicator replicator;

    // Guarded by SLOTS.
    private int users;
    private CountDownLatch lingering = new CountDownLatch(0);

    Slot(Key key) {
      this.key = key;
    }

    boolean competesWith(Slot other) {
      return other.users == 0 && key.dataDir() != null && key.dataDir().equals(other.key.dataDir());
    }

    Replicator enter(SourceSettings settings) throws SQLException {
      Replicator running;
      synchronized (this) {
        running = replicator;
        if (running == null) {
          Replicator started = Replicator.start(settings);
          replicator = started;
          unlessExiting(() -> Runtime.getRuntime().addShutdownHook(exitHook));
          return started;
        }
      }
      running.admit(settings.upstream().password());
      return running;
    }

    void leave(Duration linger) {
      CountDownLatch ended = new CountDownLatch(1);
      synchronized (SLOTS) {
        if (--users > 0) {
          return;
        }
        lingering = ended;
      }
      if (linger.isZero()) {
        stopIfIdle();
      } else {
        Threads.start("linger", () -> stopAfter(linger, ended));
      }
    }

    private void stopAfter(Duration linger, CountDownLatch ended) {
      if (!Threads.await(ended, linger)) {
        stopIfIdle();
      }
    }

    synchronized void stopIfIdle() {
      synchronized (SLOTS) {
        if (users > 0) {
          return;
        }
        lingering.countDown();
      }
      Replicator running = replicator;
      replicator = null;
      if (running != null) {
        running.close();
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(exitHook));
      }
      synchronized (SLOTS) {
        if (users == 0) {
          SLOTS.remove(key, this);
        }
      }
    }

    /** A mirror in use goes on, since other hooks may still read it; a crash costs it nothing. */
    private void atExit() {
      stopIfIdle();
      Replicator running = replicator;
      if (running != null) {
        running.removeTemporaryFolder();
      }
    }

    private static void unlessExiting(Runnable hookChange) {
      try {
        hookChange.run();
      } catch (IllegalStateException e) {
        LoggerFactory.getLogger(Replicators.class).debug("The JVM is exiting", e);
      }
    }
  }
}
