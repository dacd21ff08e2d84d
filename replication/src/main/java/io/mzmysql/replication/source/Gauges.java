package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.binlog.StreamProgress;
import io.mzmysql.replication.mirror.CopyHistory;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.replication.status.SourceStatistics;
import io.mzmysql.replication.status.SourceStatus;
import io.mzmysql.replication.status.StatusChange;
import io.mzmysql.replication.upstream.Head;
import java.sql.SQLWarning;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The figures of a source that outlast its links. Safe for any thread. */
final class Gauges {
  private record Sample(Position executed, Instant askedAt) {}

  private final AtomicLong events = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private volatile long heardAtMillis;
  private volatile @Nullable Duration retention;
  private volatile @Nullable Sample latest;

  /** The latest moment at which MySQL is known to have held nothing that queries do not see. */
  private volatile Instant freshAt = Instant.EPOCH;

  void streamed(StreamProgress progress) {
    events.addAndGet(progress.events());
    bytes.addAndGet(progress.bytes());
    heard();
  }

  void sampled(Head head, Instant askedAt, MirrorState state) {
    Sample previous = latest;
    if (state.includes(head.executed())) {
      freshAt = askedAt;
    } else if (previous != null && state.includes(previous.executed())) {
      freshAt = previous.askedAt();
    }
    latest = new Sample(head.executed(), askedAt);
  }

  /** A poll that began at a moment is committed, and it fetched so many rows and bytes. */
  void polled(Instant begunAt, long rows, long size) {
    events.addAndGet(rows);
    bytes.addAndGet(size);
    freshAt = begunAt;
    latest = null;
    retention = null;
  }

  void heard() {
    heardAtMillis = System.currentTimeMillis();
  }

  void retention(@Nullable Duration current) {
    retention = current;
  }

  SourceStatus status(StatusChange last, MirrorState state) {
    Position visible = state.position();
    Position upstream = upstream(state);
    Long behind = visible == null || upstream == null ? null : visible.transactionsBehind(upstream);
    boolean caughtUp = last.state() == SourceState.RUNNING && behind != null && behind == 0;
    long heardAt = heardAtMillis;
    return new SourceStatus(
        last,
        visible,
        upstream,
        behind,
        caughtUp ? Duration.ZERO : age(state),
        heardAt == 0 ? null : Instant.ofEpochMilli(heardAt));
  }

  SourceStatistics statistics(Mirror mirror) {
    MirrorState state = mirror.state();
    Position visible = state.position();
    Position upstream = upstream(state);
    List<CopyHistory> copies =
        state.catalog().tables().stream().map(MirroredTable::history).toList();
    Duration kept = retention;
    return new SourceStatistics(
        events.get(),
        bytes.get(),
        state.changes(),
        mirror.store().durableState().changes(),
        copies.stream().mapToLong(copy -> Math.max(copy.rowsEstimated(), copy.rowsCopied())).sum(),
        copies.stream().mapToLong(CopyHistory::rowsCopied).sum(),
        visible != null && state.catalog().settled(),
        upstream == null ? 0 : upstream.transactionCount(),
        visible == null ? 0 : visible.transactionCount(),
        kept == null ? null : kept.toSeconds());
  }

  /** The warning for a statement that reads the state during an outage. */
  SQLWarning staleness(Outage outage, MirrorState state) {
    Duration age = age(state);
    return new SQLWarning(
        "%s, so this answer is stale. Its age is %s. %s"
            .formatted(
                outage.isPause() ? "The source does not follow MySQL" : "MySQL is lost",
                age == null ? "unknown" : age.toSeconds() + " s",
                outage.cause().getMessage()),
        "01000");
  }

  /** The stream is often ahead of the latest sample. */
  private @Nullable Position upstream(MirrorState state) {
    Sample sample = latest;
    if (sample == null) {
      return null;
    }
    return state.includes(sample.executed()) ? state.position() : sample.executed();
  }

  /** At most how long ago MySQL was in the state. */
  private @Nullable Duration age(MirrorState state) {
    Position position = state.position();
    long committedAt = position == null ? 0 : position.commitMicros() / 1000;
    long since = Math.max(committedAt, freshAt.toEpochMilli());
    return since == 0 ? null : Duration.ofMillis(Math.max(0, System.currentTimeMillis() - since));
  }
}
