package io.mzmysql.replication.source;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One spell of following one server: its connections and threads, which all end together. */
abstract class Link implements AutoCloseable {
  /** What a link reports to. Whatever a method throws ends the link. */
  interface Owner {
    /** Says that the mirror is known to follow the link's server. It may come often. */
    void follows(Link link);

    /** Comes at the first failure, before the link has wound down. */
    void broke();

    /** Checks the server's settings and the account's grants. */
    void inspect(Connection connection, ServerFacts facts) throws SQLException;
  }

  /**
   * What a link is made of.
   *
   * @param control a connection that the link takes over
   * @param startOverReason null to resume; otherwise why every table is to be copied again
   */
  record Parts(
      Upstream upstream,
      Connection control,
      Mirror mirror,
      MirrorSettings settings,
      @Nullable String startOverReason,
      CatalogWatcher watcher,
      Gauges gauges,
      Owner owner) {}

  private final Upstream upstream;
  private final Owner owner;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Link(Parts parts) {
    upstream = parts.upstream();
    owner = parts.owner();
  }

  /** Follows the server until something fails, and returns the first failure. */
  final Throwable run() {
    Thread watcher = Threads.start("monitor", monitor());
    try {
      follow();
    } catch (SQLException | RuntimeException | Error e) {
      fail(e);
    }
    Threads.join(watcher);
    return requireNonNull(failure.get());
  }

  /** Ends the link, from any thread. */
  final void fail(Throwable cause) {
    if (failure.compareAndSet(null, UpstreamErrors.reword(upstream.endpoint(), cause))) {
      owner.broke();
      upstream.close();
      wake();
    }
  }

  final boolean hasFailed() {
    return failure.get() != null;
  }

  final Upstream upstream() {
    return upstream;
  }

  /** Brings changes to the mirror until the link fails. */
  abstract void follow() throws SQLException;

  /** What watches the server beside {@link #follow}, until the link fails. */
  abstract Runnable monitor();

  /** Ends the pauses of the link's threads. */
  abstract void wake();

  /**
   * Starts to find all that MySQL has committed by now. Neither this nor the result blocks; that
   * tells one thread whether a state holds all of it.
   */
  abstract Predicate<MirrorState> catchUp();

  /** Has a table copied again. The result says whether readers wait for that yet. */
  abstract BooleanSupplier reload(TableName table, String reason);

  /** Has the grants read again. Returns once {@code mz_sync} would wait for that. */
  abstract void accessChanged();

  @Override
  public abstract void close();
}
