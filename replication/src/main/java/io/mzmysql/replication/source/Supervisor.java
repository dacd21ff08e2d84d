package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Follower;
import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.binlog.StreamProgress;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.replication.status.StatusHistory;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Continuity;
import io.mzmysql.replication.upstream.Head;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Preflight;
import io.mzmysql.replication.upstream.Retention;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a link to MySQL alive on a thread of its own, and says when there is none. */
final class Supervisor implements Link.Owner, AutoCloseable {

  private final Identity identity;
  private final Storage storage;
  private final StatusHistory history;
  private final Recovery recovery;
  private final Gauges gauges = new Gauges();
  private final Continuity continuity = new Continuity();
  private final Doorbell retry = new Doorbell();
  private final Set<CatalogWatcher> watchers = new CopyOnWriteArraySet<>();

  // Written under this object's lock, and read without it.
  private volatile SourceSettings settings;
  private volatile boolean paused;
  private volatile @Nullable Long pausedAsOfNanos;
  private volatile @Nullable Link link;
  private volatile @Nullable Mirror following;
  private volatile @Nullable Outage outage;
  private volatile boolean stopping;
  private volatile Endpoint preferred;

  // Guarded by this.
  private @Nullable Connector connector;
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
    this.preferred = settings.upstream().hosts().get(0);
  }

  /** Starts on a checked connection. A mirror that holds nothing yet must attach at once. */
  void start(Upstream upstream, Connection control) throws SQLException {
    Duration pause = Duration.ZERO;
    try {
      attach(upstream, control);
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

  /** The mirror, while its stream is known to continue MySQL's history; otherwise null. */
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
    return gauges;
  }

  /** The settings for a login, with the host that was followed last in front. */
  UpstreamSettings loginSettings(Secret password) {
    UpstreamSettings login = settings.upstream().withPassword(password);
    return login.hosts().contains(preferred) ? login.preferring(preferred) : login;
  }

  Set<CatalogWatcher> watchers() {
    return watchers;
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
    } else if (connector != null) {
      connector.close();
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
  public void progressed(Link source, StreamProgress progress) {
    gauges.streamed(progress);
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
  public void sampled(Head head, Instant askedAt) {
    gauges.sampled(head, askedAt, storage.mirror().state());
  }

  @Override
  public void inspect(Connection connection, ServerFacts facts) throws SQLException {
    Preflight.check(connection, facts, settings.mirror().selection());
    identity.refresh(facts);
    Link current = link;
    // A follower that is yet to be made reads the grants by itself.
    if (identity.updateGrants(Access.grants(connection)) && current != null) {
      current.follower().accessChanged();
    }
    Duration retention = Retention.read(connection, facts);
    gauges.retention(retention);
    List<String> warnings = new ArrayList<>(Preflight.rowFormatFaults(facts));
    Retention.warning(retention).ifPresent(warnings::add);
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
    try (Link current = first != null ? first : connect()) {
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

  private Link connect() throws SQLException {
    Fault repair = recovery.storeRepair();
    if (repair != null) {
      storage.reopen(repair == Fault.DAMAGED);
      recovery.storeRepaired();
    }
    Upstream upstream = open(loginSettings(identity.password()));
    return attach(upstream, upstream.connect());
  }

  /** Opens the one upstream that may be open, in a way that {@link #close} can end. */
  private Upstream open(UpstreamSettings login) throws SQLException {
    Connector next = new Connector(login);
    synchronized (this) {
      if (connector != null) {
        connector.close();
      }
      connector = next;
      if (stopping) {
        next.close();
      }
    }
    return Upstream.open(next);
  }

  private Link attach(Upstream upstream, Connection control) throws SQLException {
    identity.accepted(identity.password());
    preferred = upstream.endpoint();
    inspect(control, upstream.facts());
    SourceRecord reached = SourceRecord.of(settings, upstream.facts(), Positions.executed(control));
    String startOverReason = recovery.startOverReason();
    if (startOverReason == null) {
      requireContinuity(upstream, control);
    }
    Link next =
        new Link(upstream, control, this, onFatal -> follower(upstream, startOverReason, onFatal));
    recovery.attached();
    try {
      identity.update(reached);
    } catch (SQLException e) {
      next.fail(e);
    }
    synchronized (this) {
      link = next;
      if (stopping || outdated) {
        next.fail(SourceErrors.closed());
      } else {
        outage = null;
      }
    }
    return next;
  }

  private Follower follower(
      Upstream upstream, @Nullable String startOverReason, Consumer<Exception> onFatal)
      throws SQLException {
    CatalogWatcher all =
        (catalog, removed) -> watchers.forEach(each -> each.changes(catalog, removed));
    return storage.mirror().follow(upstream, settings.mirror(), startOverReason, all, onFatal);
  }

  /** A host that cannot continue our history causes no new copy while another one can. */
  private void requireContinuity(Upstream upstream, Connection control) throws SQLException {
    MirrorState state = storage.mirror().state();
    Position position = state.position();
    if (position == null) {
      return;
    }
    try {
      continuity.check(control, upstream.facts(), position, state.server());
    } catch (SQLException e) {
      for (Endpoint host : settings.upstream().hosts()) {
        if (!host.equals(upstream.endpoint()) && continues(host, position, state.server())) {
          preferred = host;
          throw SourceErrors.betterHost(upstream.endpoint(), host);
        }
      }
      throw e;
    }
  }

  private boolean continues(Endpoint host, Position position, String lastServer) {
    try (Upstream other = open(loginSettings(identity.password()).only(host));
        Connection connection = other.connect()) {
      new Continuity().check(connection, other.facts(), position, lastServer);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  /** Publishes the outage, and returns the pause before the next attempt. */
  private synchronized Duration failed(Throwable failure) {
    link = null;
    following = null;
    if (connector != null) {
      connector.close();
    }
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
      if (connector != null) {
        connector.close();
      }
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
