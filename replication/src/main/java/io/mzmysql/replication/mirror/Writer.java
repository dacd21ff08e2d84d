package io.mzmysql.replication.mirror;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.store.Loader;
import io.mzmysql.store.Store;
import io.mzmysql.store.TableSchema;
import io.mzmysql.store.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which the mirror changes: a store transaction, the draft catalog and the position,
 * committed together. Code "runs as the writer" while it holds this object's monitor. The stream's
 * thread takes it for each event; other threads hand in actions, which run between two upstream
 * transactions.
 */
public final class Writer {
  /** Store table ids are made from versions, which never repeat, even after a crash. */
  static final int TABLES_PER_VERSION_BITS = 20;

  private record Action(BinlogOffset mark, Runnable work, CompletableFuture<Void> done) {}

  private static final BinlogOffset ANYWHERE = new BinlogOffset(0, 0);

  private final Store<MirrorState> store;
  private final Draft draft;
  private final Chronicle chronicle;
  private final String server;
  private final CatalogWatcher watcher;
  private final Consumer<Exception> onFatal;
  private final PriorityQueue<Action> waiting =
      new PriorityQueue<>(Comparator.comparing(Action::mark));
  private final Map<String, Long> savepoints = new HashMap<>();
  private final List<Long> created = new ArrayList<>();
  private final List<Runnable> afterCommit = new ArrayList<>();
  private Runnable reconcile = () -> {};

  private Catalog catalog;
  private @Nullable Position position;
  private Map<String, Long> prepared;
  private long changes;
  private long builtRevision;
  private long reconciledRevision;
  private BinlogOffset offset = ANYWHERE;
  private @Nullable Transaction<MirrorState> transaction;
  private boolean busy;
  private boolean closed;

  /** Takes up the store's state. The last parameter hears of an action that failed. */
  public Writer(
      Store<MirrorState> store,
      Selection selection,
      ServerFacts facts,
      CatalogWatcher watcher,
      Consumer<Exception> onFatal) {
    this.watcher = watcher;
    this.store = store;
    this.onFatal = onFatal;
    MirrorState state = store.state();
    catalog = state.catalog();
    position = state.position();
    prepared = state.prepared();
    changes = state.changes();
    server = facts.serverUuid();
    draft = new Draft(catalog, selection, NameCase.of(facts.lowerCaseTableNames()));
    chronicle = new Chronicle(this, state);
  }

  /** Names what runs just before a changed catalog is committed. */
  public void onCatalogChange(Runnable hook) {
    reconcile = hook;
  }

  public Store<MirrorState> store() {
    return store;
  }

  public Draft draft() {
    return draft;
  }

  public Chronicle chronicle() {
    return chronicle;
  }

  public synchronized Position position() {
    return requireNonNull(position);
  }

  /**
   * A place in the binlog that the stream has passed; the open transaction began at or after it.
   */
  public BinlogOffset offset() {
    return offset;
  }

  public Transaction<MirrorState> transaction() {
    if (transaction == null) {
      transaction = store.begin();
    }
    return transaction;
  }

  public long version() {
    return transaction().version();
  }

  /** Creates a store table. It is dropped by the first commit whose state does not name it. */
  public long createTable(TableSchema schema, boolean loading) {
    long id = newTableId();
    transaction().create(id, schema, loading);
    return id;
  }

  private long newTableId() {
    long id = (version() << TABLES_PER_VERSION_BITS) + created.size();
    created.add(id);
    return id;
  }

  /**
   * Gives a table's stored rows a layout that they can serve. Returns the table as it then is; null
   * if this transaction made its store table, and so may have filled it.
   */
  public @Nullable MirroredTable alterTable(MirroredTable old, MirroredTable next) {
    TableSchema schema = next.knownLayout().schema();
    if (schema.equals(old.knownLayout().schema())) {
      return next;
    }
    if (created.contains(old.storeId())) {
      return null;
    }
    if (old.knownLayout().isHeldBy(next.knownLayout())) {
      transaction().alter(old.storeId(), schema);
      return next;
    }
    // Merges would drop the values of the lost columns, which history still needs.
    long id = newTableId();
    transaction().fork(old.storeId(), id, schema);
    return next.running(id);
  }

  public void setPrepared(String xid, long spoolId) {
    prepared = new HashMap<>(prepared);
    prepared.put(xid, spoolId);
  }

  public @Nullable Long takePrepared(String xid) {
    prepared = new HashMap<>(prepared);
    return prepared.remove(xid);
  }

  public void dropAllPrepared() {
    prepared.values().forEach(id -> transaction().drop(id));
    prepared = Map.of();
  }

  public void savepoint(String name) {
    savepoints.put(name, transaction().savepoint());
  }

  /** Undoes the row changes since a savepoint, and says whether it could. */
  public boolean rollBackTo(String name) {
    return transaction().rollbackTo(savepoints.getOrDefault(name, 0L));
  }

  /** Undoes all row changes. Reloads that were asked for stand. */
  public void rollBack() {
    if (transaction != null) {
      transaction.close();
      transaction = null;
    }
    created.clear();
  }

  /** Starts an upstream transaction or a poll, during which no action runs. */
  public synchronized void begin() {
    checkOpen();
    busy = true;
  }

  /** Ends an upstream transaction that brought so many row changes. */
  public synchronized void commit(Position reached, long rowChanges) {
    position = reached;
    changes += rowChanges;
    if (transaction != null || reconciledRevision != draft.revision()) {
      chronicle.recordMove(reached);
    }
    end();
  }

  /** Ends what {@link #begin} started, at the same position. */
  public synchronized void end() {
    publish();
    busy = false;
    runDueActions();
  }

  /** Runs something once the transaction is committed. */
  public void afterCommit(Runnable work) {
    afterCommit.add(work);
  }

  /** Publishes loaded rows with the draft. Only for an action that writes nothing else. */
  public void install(List<Loader<MirrorState>> loaders) {
    MirrorState next = nextState();
    if (!Loader.install(loaders, state -> next)) {
      throw new IllegalStateException("A table changed under its copy");
    }
  }

  private void publish() {
    if (reconciledRevision != draft.revision()) {
      reconcile.run();
      reconciledRevision = draft.revision();
      chronicle.recordCatalog(builtCatalog(), draft.takeUnrecorded(), position());
      dropUnused();
    }
    MirrorState next = nextState();
    if (transaction == null) {
      store.update(state -> next);
    } else {
      transaction.commit(state -> next);
      transaction = null;
    }
    savepoints.clear();
    created.clear();
    if (!afterCommit.isEmpty()) {
      afterCommit.forEach(Runnable::run);
      afterCommit.clear();
    }
  }

  private Catalog builtCatalog() {
    if (builtRevision != draft.revision()) {
      builtRevision = draft.revision();
      catalog = draft.build();
      watcher.changes(catalog, draft.takeRemoved());
    }
    return catalog;
  }

  private MirrorState nextState() {
    prepared = Map.copyOf(prepared);
    return new MirrorState(
        builtCatalog(), position, server, prepared, changes, chronicle.past(), chronicle.times());
  }

  private void dropUnused() {
    Set<Long> unused = draft.takeUnusedStoreIds(created);
    prepared.values().forEach(unused::remove);
    unused.forEach(id -> transaction().drop(Ledger.idFor(id)));
    chronicle.release(unused);
  }

  /** Says that the stream has delivered everything before an offset. */
  public synchronized void progress(BinlogOffset reached) {
    offset = reached;
    if (!busy && chronicle.hasExpired()) {
      submit(chronicle::expire);
    }
    runDueActions();
  }

  /** Has an action run as the writer, as soon as no upstream transaction is open, and committed. */
  public void submit(Runnable work) {
    submitAt(ANYWHERE, work);
  }

  /** As {@link #submit}, once the stream has passed a mark. */
  public void submitAt(BinlogOffset mark, Runnable work) {
    enqueue(mark, work);
  }

  /** As {@link #submit}, but waits. Throws {@link CancellationException} if the writer closes. */
  public void run(Runnable work) {
    runAt(ANYWHERE, work);
  }

  /** As {@link #run}, once the stream has passed a mark. */
  public void runAt(BinlogOffset mark, Runnable work) {
    enqueue(mark, work).done().join();
  }

  private synchronized Action enqueue(BinlogOffset mark, Runnable work) {
    Action action = new Action(mark, work, new CompletableFuture<>());
    if (closed) {
      action.done().cancel(false);
    } else {
      waiting.add(action);
      runDueActions();
    }
    return action;
  }

  private void runDueActions() {
    while (!busy && !waiting.isEmpty() && offset.reaches(waiting.peek().mark())) {
      Action action = waiting.poll();
      busy = true;
      try {
        action.work().run();
        publish();
        busy = false;
        action.done().complete(null);
      } catch (RuntimeException e) {
        action.done().cancel(false);
        close();
        onFatal.accept(e);
      }
    }
  }

  /** Drops what is not committed. Nothing is written afterwards. */
  public synchronized void close() {
    closed = true;
    rollBack();
    waiting.forEach(action -> action.done().cancel(false));
    waiting.clear();
  }

  public void checkOpen() {
    if (closed) {
      throw new CancellationException("The mirror no longer follows this stream");
    }
  }
}
