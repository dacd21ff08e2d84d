package io.mzmysql.replication.apply;

import io.mzmysql.replication.binlog.BinlogListener;
import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.binlog.RowsEvent;
import io.mzmysql.replication.copy.Backlog;
import io.mzmysql.replication.copy.Copier;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.upstream.Handover;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Store;
import io.mzmysql.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the mirror up to date from one binlog stream, and copies beside it. Closing it drops the
 * open transaction and stops the copies, which the next follower takes up.
 */
public final class Follower implements BinlogListener, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);

  private final Writer writer;
  private final Draft draft;
  private final Lookups lookups;
  private final Copier copier;
  private final Applier applier;
  private final XaTransactions xa;
  private final AssumedEngines engines;
  private final RowEvents rowEvents;
  private final TableChanges tables;
  private final Statements statements;
  private final ServerFacts server;
  private final boolean sameServer;

  Follower(
      Store<MirrorState> store,
      MirrorSettings settings,
      Upstream upstream,
      CatalogWatcher watcher,
      Consumer<Exception> onFatal) {
    server = upstream.facts();
    sameServer = store.state().server().equals(server.serverUuid());
    writer = new Writer(store, settings.selection(), server, watcher, onFatal);
    draft = writer.draft();
    lookups = new Lookups(upstream);
    copier = new Copier(writer, upstream, settings, this::replay, onFatal);
    applier = new Applier(writer, copier::backlog, new VirtualColumns(lookups, server.isMariaDb()));
    xa = new XaTransactions(writer, applier);
    engines = new AssumedEngines(draft);
    UnseenParents unseen = new UnseenParents(draft, lookups, server);
    rowEvents =
        new RowEvents(
            draft, applier, xa, engines, unseen, NameCase.of(server.lowerCaseTableNames()));
    tables = new TableChanges(writer, new Layouts(settings), lookups);
    var writes = new StatementWrites(draft, server, xa, unseen, copier.programs());
    statements = new Statements(writer, server, tables, writes, lookups, copier);
    writer.onCatalogChange(copier::reconcile);
  }

  private void replay(Backlog backlog) {
    applier.replay(backlog);
  }

  /** Resumes from the stored position, or, given a connection, starts over from MySQL's. */
  void open(@Nullable Connection anew, String reason) throws SQLException {
    try {
      synchronized (writer) {
        writer.begin();
        writer.commit(anew == null ? resume() : startOver(anew, reason), 0);
        writer.submit(tables::applyOptionsToHistory);
      }
    } catch (SQLException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Grants and options may have changed since the last follower. */
  private Position resume() throws SQLException {
    tables.applyOptions();
    tables.reloadMemoryTables(sameServer);
    draft.relist();
    copier.resume(sameServer);
    return Handover.of(writer.position(), server, sameServer);
  }

  private Position startOver(Connection connection, String reason) throws SQLException {
    Position position = Positions.executed(connection);
    writer.chronicle().leapTo(Positions.clockMicros(connection));
    writer.dropAllPrepared();
    statements.rediscoverAll(reason);
    copier.listNow(connection);
    return position;
  }

  /** Where the stream has to start. */
  public Position start() {
    return writer.position();
  }

  /** Has a table copied again. Returns once readers wait for that; false if closed first. */
  public boolean reload(TableName name, String reason) {
    return runUnlessClosed(() -> tables.reloadOnRequest(name, reason));
  }

  /** Has the grants read again. Returns once {@code mz_sync} would wait for that. */
  public void accessChanged() {
    runUnlessClosed(statements::accessChanged);
  }

  private boolean runUnlessClosed(Runnable work) {
    try {
      writer.run(work);
      return true;
    } catch (CancellationException closed) {
      return false;
    }
  }

  @Override
  public void begin() {
    synchronized (writer) {
      writer.begin();
    }
  }

  @Override
  public void rows(RowsEvent event) {
    synchronized (writer) {
      writer.checkOpen();
      rowEvents.apply(event);
    }
  }

  @Override
  public void query(QueryEvent event) {
    asWriter(
        () -> {
          try {
            statements.apply(event);
          } catch (StoreException | CancellationException e) {
            throw e;
          } catch (RuntimeException e) {
            // Reading the event again would fail again. Its message may quote the statement.
            LOG.warn("Following a statement failed with {} at {}", e.getClass(), e.getStackTrace());
            statements.distrustEverything();
          }
        });
  }

  @Override
  public void xaStart(String xid) {
    asWriter(xa::start);
  }

  @Override
  public void xaVerdict(String xid, boolean committed) {
    asWriter(() -> xa.verdict(xid, committed));
  }

  @Override
  public void unknown(int eventType) {
    asWriter(statements::distrustEverything);
  }

  @Override
  public void nonTransactional() {
    asWriter(engines::onNonTransactional);
  }

  @Override
  public void commit(Position position) {
    synchronized (writer) {
      writer.checkOpen();
      xa.commit();
      engines.onCommit();
      copier.onCommit(writer.offset(), position);
      writer.commit(position, rowEvents.takeCount());
    }
  }

  @Override
  public void rollback(Position position) {
    asWriter(
        () -> {
          xa.clear();
          engines.clear();
          writer.rollBack();
          commit(position);
        });
  }

  @Override
  public void xaPrepare(String xid, Position position) {
    asWriter(
        () -> {
          xa.prepare(xid);
          commit(position);
        });
  }

  @Override
  public void progress(BinlogOffset offset) {
    asWriter(() -> writer.progress(offset));
  }

  @Override
  public boolean wantsOffsets() {
    synchronized (writer) {
      return copier.wantsOffsets();
    }
  }

  private void asWriter(Runnable work) {
    synchronized (writer) {
      writer.checkOpen();
      work.run();
    }
  }

  @Override
  public void close() {
    synchronized (writer) {
      writer.close();
      lookups.close();
    }
    copier.close();
  }
}
