package io.mzmysql.replication.source;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.apply.Follower;
import io.mzmysql.replication.binlog.BinlogStream;
import io.mzmysql.replication.binlog.StreamProgress;
import io.mzmysql.replication.upstream.Head;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One spell of following one server: its stream, copies and monitor, which all end together. */
final class Link implements AutoCloseable {
  /** What a link reports to. Whatever a method throws ends the link. */
  interface Owner {
    void progressed(Link link, StreamProgress progress);

    /** Comes at the first failure, before the link has wound down. */
    void broke();

    void sampled(Head head, Instant askedAt);

    /** Checks the server's settings and the account's grants. */
    void inspect(Connection connection, ServerFacts facts) throws SQLException;
  }

  /** Has the mirror follow the link's server. */
  interface Starter {
    Follower start(Consumer<Exception> onFatal) throws SQLException;
  }

  private final Upstream upstream;
  private final Owner owner;
  private final Monitor monitor;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Follower follower;
  private volatile @Nullable StreamProgress streamed;

  /** Nothing is streamed before {@link #run}. */
  Link(Upstream upstream, Connection control, Owner owner, Starter starter) throws SQLException {
    this.upstream = upstream;
    this.owner = owner;
    this.monitor = new Monitor(this, control, owner);
    this.follower = starter.start(this::fail);
  }

  /** Streams until something fails, and returns the first failure. */
  Throwable run() {
    Thread watcher = Threads.start("monitor", monitor);
    try {
      BinlogStream.follow(upstream, follower.start(), follower, this::progressed);
    } catch (SQLException | RuntimeException | Error e) {
      fail(e);
    }
    Threads.join(watcher);
    return requireNonNull(failure.get());
  }

  /** Ends the link, from any thread. */
  void fail(Throwable cause) {
    if (failure.compareAndSet(null, UpstreamErrors.reword(upstream.endpoint(), cause))) {
      owner.broke();
      upstream.close();
      monitor.wake();
    }
  }

  boolean hasFailed() {
    return failure.get() != null;
  }

  Upstream upstream() {
    return upstream;
  }

  Follower follower() {
    return follower;
  }

  Monitor monitor() {
    return monitor;
  }

  /** Null until the stream is known to continue the mirror's history. */
  @Nullable StreamProgress streamed() {
    return streamed;
  }

  boolean hasStreamed(Head head) {
    StreamProgress progress = streamed;
    return progress != null && progress.offset().reaches(head.end());
  }

  private void progressed(StreamProgress progress) {
    streamed = progress;
    owner.progressed(this, progress);
  }

  @Override
  public void close() {
    follower.close();
  }
}
