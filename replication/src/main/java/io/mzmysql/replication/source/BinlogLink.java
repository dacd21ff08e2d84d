package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Follower;
import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.binlog.BinlogStream;
import io.mzmysql.replication.binlog.StreamProgress;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Head;
import io.mzmysql.replication.upstream.Resets;
import io.mzmysql.replication.upstream.Timeline;
import java.sql.SQLException;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A link that streams the binlog, and copies beside it. */
final class BinlogLink extends Link {
  private final Owner owner;
  private final Gauges gauges;
  private final Mirror mirror;
  private final Resets resets;
  private final Monitor monitor;
  private final Follower follower;
  private final Timeline timeline;
  private volatile @Nullable StreamProgress streamed;

  /** Nothing is streamed before {@link #run}. */
  BinlogLink(Parts parts) throws SQLException {
    super(parts);
    owner = parts.owner();
    gauges = parts.gauges();
    mirror = parts.mirror();
    resets = Resets.soFar(parts.control());
    monitor = new Monitor(this, parts.control(), owner, resets);
    follower =
        mirror.follow(
            upstream(), parts.settings(), parts.startOverReason(), parts.watcher(), this::fail);
    timeline = Timeline.of(follower.start());
  }

  @Override
  void follow() throws SQLException {
    BinlogStream.follow(upstream(), follower.start(), resets, follower, this::progressed);
  }

  @Override
  Runnable monitor() {
    return monitor;
  }

  @Override
  void wake() {
    monitor.wake();
  }

  @Override
  Predicate<MirrorState> catchUp() {
    long ticket = monitor.requestHead();
    return new Predicate<>() {
      private @Nullable Head target;

      @Override
      public boolean test(MirrorState state) {
        if (target == null) {
          target = monitor.headFor(ticket);
        }
        return target != null && hasStreamed(target) && state.includes(target.executed());
      }
    };
  }

  @Override
  BooleanSupplier reload(TableName table, String reason) {
    boolean begun = follower.reload(table, reason);
    return () -> begun;
  }

  @Override
  void accessChanged() {
    follower.accessChanged();
  }

  /** Null until the stream is known to continue the mirror's history. */
  @Nullable StreamProgress streamed() {
    return streamed;
  }

  Timeline timeline() {
    return timeline;
  }

  void sampled(Head head, Instant askedAt) {
    gauges.sampled(head, askedAt, mirror.state());
  }

  private boolean hasStreamed(Head head) {
    StreamProgress progress = streamed;
    return progress != null && progress.offset().reaches(head.end());
  }

  private void progressed(StreamProgress progress) {
    streamed = progress;
    gauges.streamed(progress);
    owner.follows(this);
  }

  @Override
  public void close() {
    follower.close();
  }
}
