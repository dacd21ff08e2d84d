package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.poll.Poller;
import io.mzmysql.replication.poll.Schedule;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A link that polls: at an interval, and at once for whoever waits. */
final class PollLink extends Link {
  private static final Duration PING_INTERVAL = Duration.ofSeconds(1);
  private static final int PING_TIMEOUT_MILLIS = 6_000;
  private static final Duration PAUSE_AFTER_SETBACK = Duration.ofMillis(20);

  /** A poll that began after every request up to {@code ticket} was made. */
  private record Polled(long ticket, Position position) {}

  /** What another thread wants done between two polls. */
  private interface Errand {
    void run() throws SQLException;
  }

  private final Parts parts;
  private final Schedule schedule;
  private final Poller poller;
  private final Doorbell bell = new Doorbell();
  private final Doorbell monitorBell = new Doorbell();
  private final AtomicLong tickets = new AtomicLong();
  private final Queue<Errand> errands = new ConcurrentLinkedQueue<>();
  private final Queue<Poller.Audit> audits = new ConcurrentLinkedQueue<>();
  private final boolean sameServer;
  private volatile @Nullable Polled polled;
  private long reportedRows;
  private long reportedBytes;

  /** Lists the tables. Nothing is polled before {@link #run}. */
  PollLink(Parts parts, Duration interval) throws SQLException {
    super(parts);
    this.parts = parts;
    schedule = new Schedule(interval);
    sameServer = parts.mirror().state().server().equals(upstream().facts().serverUuid());
    poller =
        new Poller(
            parts.mirror().store(),
            upstream(),
            parts.settings(),
            parts.watcher(),
            this::hasFailed,
            bell::ring,
            this::fail);
    try {
      poller.open(parts.control(), parts.startOverReason());
    } catch (SQLException | RuntimeException e) {
      poller.close();
      throw e;
    }
  }

  @Override
  void follow() throws SQLException {
    if (sameServer) {
      parts.owner().follows(this);
    }
    while (!hasFailed()) {
      long startNanos = System.nanoTime();
      boolean awaited = isAwaited();
      long changes = poller.definitionChanges();
      while (!hasFailed() && !poll()) {
        bell.await(PAUSE_AFTER_SETBACK);
      }
      poller.settle();
      schedule.onPolled(since(startNanos), awaited, poller.definitionChanges() != changes);
      rest();
    }
  }

  private boolean poll() throws SQLException {
    long ticket = tickets.get();
    Instant askedAt = Instant.now();
    for (Errand errand = errands.poll(); errand != null; errand = errands.poll()) {
      errand.run();
    }
    if (poller.hasOtherGrants()) {
      // Open transactions must hear of a revoke no later than new statements do.
      new Inspection(upstream(), parts.owner()).run();
      poller.relist();
    }
    Poller.Audit audit = audits.peek();
    return poller.poll(
        snapshot -> {
          report(ticket, askedAt);
          if (audit != null) {
            audits.remove();
            audit.run(snapshot);
          }
        });
  }

  private void report(long ticket, Instant askedAt) {
    polled = new Polled(ticket, Objects.requireNonNull(parts.mirror().state().position()));
    parts.gauges().polled(askedAt, poller.rows() - reportedRows, poller.bytes() - reportedBytes);
    reportedRows = poller.rows();
    reportedBytes = poller.bytes();
    parts.owner().follows(this);
  }

  private boolean isAwaited() {
    Polled last = polled;
    return last == null || tickets.get() > last.ticket() || !errands.isEmpty() || !audits.isEmpty();
  }

  /** Waits from the end of a poll, so that slow ones never pile up. */
  private void rest() {
    long startNanos = System.nanoTime();
    while (!hasFailed()) {
      Duration pause = schedule.pause(isAwaited(), poller.copiesNeedPoll(), poller.isCopying());
      Duration left = pause.minus(since(startNanos));
      if (left.compareTo(Duration.ZERO) <= 0) {
        return;
      }
      bell.await(left.plusMillis(1));
    }
  }

  private static Duration since(long startNanos) {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** Notices a silent link, which a slow poll or a long interval would hide. */
  @Override
  Runnable monitor() {
    return () -> {
      Inspection inspection = new Inspection(upstream(), parts.owner());
      try (Connection control = parts.control()) {
        Connector.setTimeout(control, PING_TIMEOUT_MILLIS);
        while (!hasFailed()) {
          Queries.execute(control, "DO 0");
          parts.gauges().heard();
          inspection.runIfDue();
          monitorBell.await(PING_INTERVAL);
        }
      } catch (SQLException | RuntimeException | Error e) {
        fail(e);
      }
    };
  }

  @Override
  void wake() {
    bell.ring();
    monitorBell.ring();
  }

  @Override
  Predicate<MirrorState> catchUp() {
    long ticket = tickets.incrementAndGet();
    bell.ring();
    return state -> {
      Polled last = polled;
      return last != null && last.ticket() >= ticket && state.includes(last.position());
    };
  }

  @Override
  BooleanSupplier reload(TableName table, String reason) {
    AtomicBoolean begun = new AtomicBoolean();
    send(
        () -> {
          poller.reload(table, reason);
          begun.set(true);
        });
    return begun::get;
  }

  @Override
  void accessChanged() {
    send(poller::relist);
  }

  /** Has something read in the snapshot of a later poll. The result says whether that is over. */
  BooleanSupplier audit(Poller.Audit audit) {
    AtomicBoolean over = new AtomicBoolean();
    audits.add(
        snapshot -> {
          try {
            audit.run(snapshot);
          } finally {
            over.set(true);
          }
        });
    bell.ring();
    return over::get;
  }

  private void send(Errand errand) {
    errands.add(errand);
    bell.ring();
  }

  @Override
  public void close() {
    poller.close();
  }
}
