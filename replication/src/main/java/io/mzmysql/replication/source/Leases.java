package io.mzmysql.replication.source;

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

/** Things that connections share by a key, each stopped some time after its last user has left. */
public final class Leases<T extends Leases.Tenant> {
  /** What is shared. */
  public interface Tenant {
    void close();

    /** Tidies up when the JVM exits while this is in use. */
    default void atExit() {}
  }

  /** Starts a tenant for its first user. */
  public interface Starter<T> {
    T start() throws SQLException;
  }

  /** Checks a further user of a running tenant. */
  public interface Admission<T> {
    void admit(T tenant) throws SQLException;
  }

  /** One user's claim on a tenant. */
  public static final class Lease<T> {
    private final T tenant;
    private final Runnable leave;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Lease(T tenant, Runnable leave) {
      this.tenant = tenant;
      this.leave = leave;
    }

    public T tenant() {
      return tenant;
    }

    boolean isClosed() {
      return closed.get();
    }

    public void close() {
      if (closed.compareAndSet(false, true)) {
        leave.run();
      }
    }
  }

  private final Map<Object, Slot> slots = new HashMap<>();

  /**
   * Joins the tenant of a key, or starts it.
   *
   * @param dataDir the folder that it needs for itself, if any
   */
  public Lease<T> acquire(
      Object key,
      @Nullable Path dataDir,
      Duration linger,
      Starter<T> starter,
      Admission<T> admission)
      throws SQLException {
    Slot slot;
    List<Slot> rivals;
    synchronized (slots) {
      slot = slots.computeIfAbsent(key, unused -> new Slot(key, dataDir));
      slot.users++;
      slot.lingering.countDown();
      rivals = slots.values().stream().filter(slot::competesWith).toList();
    }
    Lease<T> lease = null;
    try {
      // A tenant that only lingers gives its dataDir up to one with other options.
      rivals.forEach(Slot::stopIfIdle);
      lease = new Lease<>(slot.enter(starter, admission), () -> slot.leave(linger));
      return lease;
    } finally {
      if (lease == null) {
        slot.leave(slot.tenant == null ? Duration.ZERO : linger);
      }
    }
  }

  /** The place of one tenant. Its own lock is held while that starts or stops. */
  private final class Slot {
    private final Object key;
    private final @Nullable Path dataDir;
    private final Thread exitHook = new Thread(this::atExit, "mzmysql-exit");
    private volatile @Nullable T tenant;

    // Guarded by slots.
    private int users;
    private CountDownLatch lingering = new CountDownLatch(0);

    Slot(Object key, @Nullable Path dataDir) {
      this.key = key;
      this.dataDir = dataDir;
    }

    boolean competesWith(Slot other) {
      return other.users == 0 && dataDir != null && dataDir.equals(other.dataDir);
    }

    T enter(Starter<T> starter, Admission<T> admission) throws SQLException {
      T running;
      synchronized (this) {
        running = tenant;
        if (running == null) {
          T started = starter.start();
          tenant = started;
          unlessExiting(() -> Runtime.getRuntime().addShutdownHook(exitHook));
          return started;
        }
      }
      admission.admit(running);
      return running;
    }

    void leave(Duration linger) {
      CountDownLatch ended = new CountDownLatch(1);
      synchronized (slots) {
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
      synchronized (slots) {
        if (users > 0) {
          return;
        }
        lingering.countDown();
      }
      T running = tenant;
      tenant = null;
      if (running != null) {
        running.close();
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(exitHook));
      }
      synchronized (slots) {
        if (users == 0) {
          slots.remove(key, this);
        }
      }
    }

    /** A tenant in use goes on, since other hooks may still read it; a crash costs it nothing. */
    private void atExit() {
      stopIfIdle();
      T running = tenant;
      if (running != null) {
        running.atExit();
      }
    }

    private static void unlessExiting(Runnable hookChange) {
      try {
        hookChange.run();
      } catch (IllegalStateException e) {
        LoggerFactory.getLogger(Leases.class).debug("The JVM is exiting", e);
      }
    }
  }
}
