package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.status.StatusHistory;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.UnloggedChangesException;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running mirror with everything that it owns: folder, store, identity and supervisor. */
final class Replicator implements Leases.Tenant {
  private static final Logger LOG = LoggerFactory.getLogger(Replicator.class);

  private final SourceSettings settings;
  private final DataFolder folder;
  private final Identity identity;
  private final Storage storage;
  private final Supervisor supervisor;
  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();

  private Replicator(SourceSettings settings, DataFolder folder, SourceRecord record, boolean known)
      throws SQLException {
    StatusHistory history = new StatusHistory(settings.name());
    this.settings = settings;
    this.folder = folder;
    Storage opened = new Storage(folder, settings.mirror(), history, known);
    this.storage = opened;
    this.identity =
        new Identity(folder, record, settings.upstream().password(), () -> opened.mirror().state());
    this.supervisor = new Supervisor(settings, identity, storage, history);
    storage.onFault(supervisor::interrupt);
  }

  private interface Start {
    Replicator in(DataFolder folder, @Nullable SourceRecord stored)
        throws SQLException, IOException;
  }

  static Replicator start(SourceSettings settings) throws SQLException {
    return inFolder(settings, (folder, stored) -> start(settings, folder, stored));
  }

  /**
   * Starts a source whose declaration vouches for its folder. One that has run before starts
   * without MySQL, so that a wrong address or password can be mended in SQL.
   */
  static Replicator startDeclared(SourceSettings settings, boolean paused) throws SQLException {
    return inFolder(
        settings,
        (folder, stored) -> {
          Replicator replicator =
              stored == null
                  ? start(settings, folder, null)
                  : new Replicator(settings, folder, stored, true);
          if (paused) {
            replicator.supervisor.pause(null);
          }

          return replicator;
        });
  }

  private static Replicator inFolder(SourceSettings settings, Start start) throws SQLException {
    DataFolder folder = DataFolder.open(settings.dataDir());
    boolean started = false;
    try {
      Replicator replicator = start.in(folder, SourceRecord.read(folder.root()));
      started = true;
      return replicator;
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(folder.root(), e);
    } finally {
      if (!started) {
        folder.close();
      }
    }
  }

  private static Replicator start(
      SourceSettings settings, DataFolder folder, @Nullable SourceRecord stored)
      throws SQLException, IOException {
    Upstream upstream;
    try {
      upstream = Upstream.open(settings.upstream());
    } catch (SQLException e) {
      if (stored == null || !UpstreamErrors.isLost(e)) {
        throw e;
      }
      return startOffline(settings, folder, stored, e);
    }
    try {
      return startOnline(settings, folder, stored, upstream);
    } catch (SQLException | IOException | RuntimeException e) {
      upstream.close();
      throw e;
    }
  }

  private static Replicator startOnline(
      SourceSettings settings, DataFolder folder, @Nullable SourceRecord stored, Upstream upstream)
      throws SQLException, IOException {
    Connection control = upstream.connect();
    Capture capture = Capture.of(settings);
    try {
      capture.checkAtStart(control, upstream.facts());
    } catch (UnloggedChangesException e) {
      if (stored != null) {
        stored.withGapOn(upstream.facts()).write(folder.root());
      }
      throw e;
    }
    SourceRecord reached = SourceRecord.of(settings, upstream.facts(), capture.position(control));
    if (stored != null) {
      requireSameSource(stored, settings, reached.servers(), folder);
    }
    Replicator replicator =
        new Replicator(settings, folder, stored == null ? reached : stored, stored != null);
    try {
      if (stored == null) {
        replicator.identity.update(reached);
      }
      replicator.supervisor.start(upstream, control);
      return replicator;
    } catch (SQLException e) {
      replicator.stop();
      throw e;
    }
  }

  private static Replicator startOffline(
      SourceSettings settings, DataFolder folder, SourceRecord stored, SQLException lost)
      throws SQLException {
    if (stored.passwordHash().isEmpty()) {
      throw lost;
    }
    requireSameSource(stored, settings, Set.of(), folder);
    if (!PasswordHash.matches(stored.passwordHash(), settings.upstream().password())) {
      throw SourceErrors.wrongPasswordOffline(settings.upstream().user());
    }
    if (!stored.filters().equals(SourceRecord.filtersOf(settings))) {
      // Only a follower applies changed filters, so the store may hold what is now excluded.
      throw lost;
    }
    Replicator replicator = new Replicator(settings, folder, stored, true);
    replicator.supervisor.startLost(lost);
    return replicator;
  }

  private static void requireSameSource(
      SourceRecord stored, SourceSettings settings, Set<String> servers, DataFolder folder)
      throws SQLException {
    String difference = stored.differenceFrom(settings, servers);
    if (difference != null) {
      throw SourceErrors.otherSource(folder.root(), difference);
    }
  }

  /** Checks a further connection's password: with MySQL, or against the last that it accepted. */
  void admit(Secret password) throws SQLException {
    try (Connector connector = new Connector(supervisor.loginSettings(password))) {
      connector.logIn().close();
    } catch (SQLException e) {
      if (UpstreamErrors.isLoginRefused(e) && identity.isPassword(password)) {
        supervisor.interrupt(e);
      }
      if (!UpstreamErrors.isLost(e)) {
        throw e;
      }
      if (identity.isRefused() || !identity.isPassword(password)) {
        throw SourceErrors.wrongPasswordOffline(settings.upstream().user());
      }
      return;
    }
    supervisor.loggedIn(password);
  }

  Identity identity() {
    return identity;
  }

  Supervisor supervisor() {
    return supervisor;
  }

  Mirror mirror() {
    return storage.mirror();
  }

  Notes notes() {
    return shared(Notes.class, () -> new Notes(folder));
  }

  <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    Object known = shared.get(type);
    if (known == null) {
      // Not computeIfAbsent: one factory may ask for another shared object.
      synchronized (shared) {
        known = shared.get(type);
        if (known == null) {
          known = factory.get();
          shared.put(type, known);
        }
      }
    }
    return type.cast(known);
  }

  @Override
  public void atExit() {
    if (folder.isTemporary()) {
      folder.close();
    }
  }

  @Override
  public void close() {
    stop();
    folder.close();
  }

  private void stop() {
    supervisor.close();
    for (Object attached : shared.values()) {
      try {
        if (attached instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception e) {
        LOG.warn("Source {} did not stop cleanly", settings.name(), e);
      }
    }
    storage.close();
    identity.close();
  }
}
