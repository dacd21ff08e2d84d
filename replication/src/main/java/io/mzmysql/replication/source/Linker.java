package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Continuity;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** Makes a source's links, one at a time: chooses the host, checks it, and attaches the mirror. */
final class Linker implements AutoCloseable {
  private static final String GAP =
      "MySQL was for a time set up to keep changes out of its binlog.";

  private final Identity identity;
  private final Storage storage;
  private final Recovery recovery;
  private final Gauges gauges = new Gauges();
  private final Continuity continuity = new Continuity();
  private final Set<CatalogWatcher> watchers = new CopyOnWriteArraySet<>();
  private volatile Endpoint preferred;

  // Guarded by this.
  private @Nullable Connector connector;
  private boolean closed;

  Linker(Identity identity, Storage storage, Recovery recovery, Endpoint first) {
    this.identity = identity;
    this.storage = storage;
    this.recovery = recovery;
    this.preferred = first;
  }

  Gauges gauges() {
    return gauges;
  }

  Set<CatalogWatcher> watchers() {
    return watchers;
  }

  /** The settings for a login, with the host that was followed last in front. */
  UpstreamSettings loginSettings(SourceSettings settings, Secret password) {
    UpstreamSettings login = settings.upstream().withPassword(password);
    return login.hosts().contains(preferred) ? login.preferring(preferred) : login;
  }

  /** Mends the store if it has to be, logs in and attaches. */
  Link connect(SourceSettings settings, Link.Owner owner) throws SQLException {
    Fault repair = recovery.storeRepair();
    if (repair != null) {
      storage.reopen(repair == Fault.DAMAGED);
      recovery.storeRepaired();
    }
    Upstream upstream = open(loginSettings(settings, identity.password()));
    return attach(settings, upstream, upstream.connect(), owner);
  }

  Link attach(SourceSettings settings, Upstream upstream, Connection control, Link.Owner owner)
      throws SQLException {
    Capture capture = Capture.of(settings);
    identity.accepted(identity.password());
    preferred = upstream.endpoint();
    owner.inspect(control, upstream.facts());
    SourceRecord reached = SourceRecord.of(settings, upstream.facts(), capture.position(control));
    boolean hasGap = identity.hasGap();
    String startOverReason = hasGap ? GAP : recovery.startOverReason();
    if (startOverReason == null) {
      requireContinuity(settings, upstream, control);
    }
    Link link =
        capture.link(
            new Link.Parts(
                upstream,
                control,
                storage.mirror(),
                settings.mirror(),
                startOverReason,
                (catalog, removed) -> watchers.forEach(each -> each.changes(catalog, removed)),
                gauges,
                owner));
    recovery.attached();
    try {
      if (hasGap) {
        storage.mirror().store().checkpoint(); // or a crash could forget the gap and keep the rows
      }
      identity.update(reached);
    } catch (SQLException | StoreException e) {
      link.fail(e);
    }
    return link;
  }

  /** Opens the one upstream that may be open, in a way that {@link #hangUp} can end. */
  private Upstream open(UpstreamSettings login) throws SQLException {
    Connector next = new Connector(login);
    synchronized (this) {
      hangUp();
      connector = next;
      if (closed) {
        next.close();
      }
    }
    return Upstream.open(next);
  }

  /** A host that cannot continue our history causes no new copy while another one can. */
  private void requireContinuity(SourceSettings settings, Upstream upstream, Connection control)
      throws SQLException {
    MirrorState state = storage.mirror().state();
    try {
      Capture.of(settings).requireContinuity(continuity, control, upstream.facts(), state);
    } catch (SQLException e) {
      for (Endpoint host : settings.upstream().hosts()) {
        if (!host.equals(upstream.endpoint()) && continues(settings, host, state)) {
          preferred = host;
          throw SourceErrors.betterHost(upstream.endpoint(), host);
        }
      }
      throw e;
    }
  }

  private boolean continues(SourceSettings settings, Endpoint host, MirrorState state) {
    try (Upstream other = open(loginSettings(settings, identity.password()).only(host));
        Connection connection = other.connect()) {
      Capture.of(settings).requireContinuity(new Continuity(), connection, other.facts(), state);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  /** Cuts the connections of the present link, or of the attempt to make one. */
  synchronized void hangUp() {
    if (connector != null) {
      connector.close();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    hangUp();
  }
}
