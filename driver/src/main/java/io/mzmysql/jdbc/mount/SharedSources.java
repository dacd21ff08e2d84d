package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.jdbc.url.DeclaredOptions;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Leases;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.sql.QueryEngine;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The declarations and the running sources of all connections with the same URL and login. */
public final class SharedSources implements Leases.Tenant {
  /** How often a statement that waits for another one's commit looks whether it should stop. */
  private static final long POLL_MILLIS = 20;

  private final @Nullable Source url;
  private final @Nullable CatalogWatcher urlWatcher;
  private final Replicas replicas;
  private final Map<Object, QueryEngine> engines = new ConcurrentHashMap<>();

  /** Held through a whole commit, which waits for replicators; they never take it. */
  private final ReentrantLock committing = new ReentrantLock();

  /** Replaced under this object's lock, once what it says is saved. */
  private volatile Mounts mounts;

  private SharedSources(@Nullable Source url, DeclaredOptions options) {
    this.url = url;
    urlWatcher = url == null ? null : watcher(url);
    replicas = new Replicas(options, this::watcher);
    mounts = new Mounts(Declarations.initial(url != null), url, Map.of());
  }

  /**
   * Starts with what the {@code dataDir} holds. The URL's source stays its connection's to close.
   */
  static SharedSources start(@Nullable Source url, DeclaredOptions options) throws SQLException {
    var shared = new SharedSources(url, options);
    try {
      Declarations saved = shared.replicas.load();
      shared.replicas.open(saved);
      shared.mounts = new Mounts(saved, url, shared.replicas.running());
      if (url != null && shared.urlWatcher != null) {
        url.watchers().add(shared.urlWatcher);
      }
      shared.settleOn(saved);
      return shared;
    } catch (SQLException | RuntimeException e) {
      shared.close();
      throw e;
    }
  }

  public Mounts mounts() {
    return mounts;
  }

  /** One engine for each set of options, so that connections share parsed and bound queries. */
  public QueryEngine engine(Object key, Supplier<QueryEngine> factory) {
    return engines.computeIfAbsent(key, unused -> factory.get());
  }

  /** A new connection makes the sources that have given up try again. */
  void revive() {
    replicas.running().values().forEach(Source::revive);
  }

  /** Applies statements to the present declarations. */
  Editor edit(List<Editor.Change> changes) throws SQLException {
    Mounts present = mounts;
    var editor = new Editor(present.declarations(), present.latest());
    for (Editor.Change change : changes) {
      change.apply(editor);
    }
    return editor;
  }

  /** Makes all of the changes, or none. */
  void commit(List<Editor.Change> changes, Wait wait) throws SQLException {
    lock(wait);
    try {
      Mounts before = mounts;
      Declarations wanted = edit(changes).result();
      if (!wanted.equals(before.declarations())) {
        replicas.claimFolder();
        try {
          replicas.open(wanted);
          replicas.run(wanted, before.declarations());
          publish(
              new Arrivals(before, new Mounts(wanted, url, replicas.running()), wait).described());
        } finally {
          settleOn(mounts.declarations());
        }
      }
    } finally {
      committing.unlock();
    }
  }

  private void lock(Wait wait) {
    try {
      while (!committing.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (wait.cancelled().getAsBoolean()) {
          throw SqlError.interrupted();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SqlError.interrupted();
    }
  }

  private void settleOn(Declarations declarations) throws SQLException {
    replicas.run(declarations, declarations);
    replicas.keepOnly(declarations);
  }

  private synchronized void publish(Declarations declarations) throws SQLException {
    Declarations merged = declarations.withFailuresOf(mounts.declarations());
    replicas.save(merged);
    mounts = new Mounts(merged, url, replicas.running());
  }

  private CatalogWatcher watcher(Source source) {
    return (catalog, removed) -> failBrokenTables(source, catalog, removed);
  }

  /** A failure is noted for good: a table or column that comes back later is another one. */
  private synchronized void failBrokenTables(
      Source source, Catalog catalog, Set<TableName> removed) {
    Declarations before = mounts.declarations();
    Declarations after = before;
    for (Mount mount : mounts.list()) {
      for (DeclaredTable table :
          mount.source() == source ? mount.broken(catalog, removed) : List.<DeclaredTable>of()) {
        after = after.with(table);
      }
    }
    if (!after.equals(before)) {
      mounts = new Mounts(after, url, replicas.running());
      try {
        replicas.save(after);
      } catch (SQLException e) {
        LoggerFactory.getLogger(SharedSources.class)
            .warn("Cannot save that a declared table has failed", e);
      }
    }
  }

  @Override
  public void close() {
    if (url != null) {
      url.watchers().remove(urlWatcher);
    }
    replicas.close();
  }
}
