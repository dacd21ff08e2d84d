package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.replication.status.StatusHistory;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.UnloggedChangesException;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a link to MySQL alive on a thread of its own, and says when there is none. */
final class Supervisor implements Link.Owner, AutoCloseable {

  private final Identity identity;
  private final Storage storage;
  private final StatusHistory history;
  private final Recovery recovery;
  private final Linker linker;
  private final Doorbell retry = new Doorbell();

  // Written under this object's lock, and read without it.
  private volatile SourceSettings settings;
  private volatile boolean paused;
  private volatile @Nullable Long pausedAsOfNanos;
  private volatile @Nullable Link link;
  private volatile @Nullable Mirror following;
  private volatile @Nullable Outage outage;
  private volatile boolean stopping;

  // Guarded by this.
  private @Nullable Thread thread;
  private @Nullable Long troubleSinceNanos;
  private @Nullable String warning;

  /** Whether the user has changed or paused the source since the present attempt began. */
  private boolean outdated;

  Supervisor(SourceSettings settings, Identity identity, Storage storage, StatusHistory history) {
    this.settings = settings;
    this.identity = identity;
    this.storage = storage;
    this.history = history;
    this.recovery = new Recovery(settings.retryInterval());
    this.linker = new Linker(identity, storage, recovery, settings.upstream().hosts().get(0));
  }

  /** Starts on a checked connection. A mirror that holds nothing yet must attach at once. */
  void start(Upstream upstream, Connection control) throws SQLException {
    Duration pause = Duration.ZERO;
    try {
      adopt(linker.attach(settings, upstream, control, this));
    } catch (SQLException | RuntimeException e) {
      if (storage.mirror().state().position() == null) {
        throw storage.describe(e);
      }
      upstream.close();
      pause = failed(e);
    }
    launch(pause);
  }

  void startLost(SQLException cause) {
    launch(failed(cause));
  }

  /** The mirror, while it is known to follow MySQL; otherwise null. */
  @Nullable Mirror following() {
    return following;
  }

  /** Null while following, and while an attempt to follow is on its way. */
  @Nullable Outage outage() {
    return outage;
  }

  @Nullable Link link() {
    return link;
  }

  StatusHistory history() {
    return history;
  }

  Gauges gauges() {
    return linker.gauges();
  }

  /** The settings for a login, with the host that was followed last in front. */
  UpstreamSettings loginSettings(Secret password) {
    return linker.loginSettings(settings, password);
  }

  Set<CatalogWatcher> watchers() {
    return linker.watchers();
  }

  /** Follows anew with another address, login or choice of tables. The store stays open. */
  synchronized void change(SourceSettings changed) {
    if (!changed.equals(settings)) {
      if (!changed.upstream().equals(settings.upstream())) {
        identity.accepted(changed.upstream().password());
      }
      settings = changed;
      restart();
    }
  }

  /** Stops following. The mirror holds all that MySQL had at the given moment, if there is one. */
  synchronized void pause(@Nullable Long asOfNanos) {
    if (!paused) {
      paused = true;
      pausedAsOfNanos = asOfNanos;
      history.record(SourceState.PAUSED, null, Fault.PAUSED.hint);
      restart();
    }
  }

  synchronized void resume() {
    if (paused) {
      paused = false;
      history.record(SourceState.STARTING, null, null);
      restart();
    }
    if (thread == null) {
      launch(Duration.ZERO);
    }
  }

  /** Tries once more if the source has given up. */
  synchronized void revive() {
    Outage current = outage;
    if (current != null && current.plan().givesUp()) {
      restart();
    }
  }

  /** Whether the paused mirror holds all that MySQL had at a moment. */
  boolean pausedAfter(long nanos) {
    Long asOf = pausedAsOfNanos;
    return asOf != null && asOf - nanos > 0;
  }

  private void restart() {
    outdated = true;
    troubleSinceNanos = null;
    outage = paused ? Outage.paused(identity.isRefused()) : null;
    Link current = link;
    if (current != null) {
      current.fail(SourceErrors.closed());
    } else {
      linker.hangUp();
    }
    retry.ring();
  }

  /** A connection has just logged in, so MySQL is back and this password is the one to use. */
  synchronized void loggedIn(Secret password) {
    identity.accepted(password);
    Link current = link;
    if (current != null) {
      current.upstream().usePassword(password);
    } else if (outage != null && !paused) {
      outage = null;
      troubleSinceNanos = null;
      retry.ring();
    }
  }

  /** Ends the link for a fault that was found outside it. */
  void interrupt(Exception cause) {
    Link current = link;
    if (current != null) {
      current.fail(cause);
    }
    retryNow();
  }

  /** Cuts the pause before the next attempt short, unless there is to be none. */
  void retryNow() {
    Outage current = outage;
    if (current != null && !current.isFinal()) {
      retry.ring();
    }
  }

  @Override
  public void follows(Link source) {
    if (following == null) {
      synchronized (this) {
        if (!source.hasFailed()) {
          history.record(SourceState.RUNNING, null, warning);
          following = storage.mirror();
          troubleSinceNanos = null;
        }
      }
    }
  }

  @Override
  public synchronized void broke() {
    following = null;
  }

  @Override
  public void inspect(Connection connection, ServerFacts facts) throws SQLException {
    List<String> warnings;
    try {
      warnings = Capture.of(settings).inspect(connection, facts, gauges());
    } catch (UnloggedChangesException e) {
      identity.noteGapOn(facts);
      throw e;
    }
    identity.refresh(facts);
    Link current = link;
    // A follower that is yet to be made reads the grants by itself.
    if (identity.updateGrants(Access.grants(connection)) && current != null) {
      current.accessChanged();
    }
    synchronized (this) {
      warning = warnings.isEmpty() ? null : String.join(" ", warnings);
      if (following != null) {
        history.record(SourceState.RUNNING, null, warning);
      }
    }
  }

  private synchronized void launch(Duration firstPause) {
    thread = Threads.start("binlog-" + settings.name(), () -> supervise(firstPause));
  }

  private void supervise(Duration firstPause) {
    Duration pause = firstPause;
    while (link != null || awaitRetry(pause)) {
      pause = failed(follow());
    }
  }

  /** Follows MySQL until something fails, and returns that. */
  private Throwable follow() {
    Link first = link;
    try (Link current = first != null ? first : adopt(linker.connect(settings, this))) {
      return current.run();
    } catch (SQLException | RuntimeException | Error e) {
      return e;
    }
  }

  private boolean awaitRetry(Duration pause) {
    if (!stopping) {
      retry.await(pause);
    }
    while (!stopping && !beginAttempt()) {
      retry.await(Recovery.FOR_EVER);
    }
    return !stopping;
  }

  private synchronized boolean beginAttempt() {
    outdated = false;
    return !paused;
  }

  private synchronized Link adopt(Link next) {
    link = next;
    if (stopping || outdated) {
      next.fail(SourceErrors.closed());
    } else {
      outage = null;
    }
    return next;
  }

  /** Publishes the outage, and returns the pause before the next attempt. */
  private synchronized Duration failed(Throwable failure) {
    link = null;
    following = null;
    linker.hangUp();
    if (stopping || outdated) {
      return Duration.ZERO;
    }
    SQLException cause = storage.describe(failure);
    Recovery.Plan plan = recovery.plan(cause, storage.mirror().state().position());
    if (plan.fault() == Fault.REFUSED) {
      identity.refused();
    }
    if (troubleSinceNanos == null) {
      troubleSinceNanos = System.nanoTime();
    }
    history.record(
        plan.givesUp() ? SourceState.FAILED : SourceState.STALLED, cause.getMessage(), plan.hint());
    outage = new Outage(cause, plan, troubleSinceNanos, System.nanoTime(), identity.isRefused());
    return plan.pause();
  }

  @Override
  public void close() {
    Thread running;
    synchronized (this) {
      stopping = true;
      running = thread;
      linker.close();
    }
    Link current = link;
    if (current != null) {
      current.fail(SourceErrors.closed());
    }
    retry.ring();
    if (running != null) {
      Threads.join(running);
    }
  }
}
