package io.mzmysql.store;

import io.mzmysql.store.TableChange.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes that become visible together, under one version. It may be larger than memory. An update
 * is a delete of the old row followed by an insert of the new one.
 */
public final class Transaction<S> implements AutoCloseable {
  private final Engine<S> engine;
  private final long version;
  private final Map<Long, TableChange> changes = new HashMap<>();
  private final List<View<S>> pins = new ArrayList<>(0);
  private final long bufferBytes;
  private long nextOrdinal = 1;
  private long firstUnspilled = 1;
  private boolean changesLayout;
  private long lastId;
  private @Nullable TableChange lastChange;

  Transaction(Engine<S> engine, long version) {
    this.engine = engine;
    this.version = version;
    bufferBytes = engine.options.budget().bufferBytes();
  }

  public long version() {
    return version;
  }

  /** Adds a row whose key the table lacks, or whose old row was just deleted. */
  public void insert(long table, Row row) {
    append(table, row, false);
  }

  /** Deletes a row, given whole: the indexes and the history need its values. */
  public void delete(long table, Row row) {
    append(table, row, true);
  }

  private void append(long table, Row row, boolean deletes) {
    changeOf(table).append(row, version, StoredColumn.mark(nextOrdinal++, deletes));
    if (engine.usage.bytes().get() > 2 * bufferBytes) {
      makeRoom();
    }
  }

  /** Holds the writer back until the flush has caught up, and spills if that was not enough. */
  private void makeRoom() {
    boolean flushed =
        engine.flusher.flushUnless(() -> engine.usage.bytes().get() <= 2 * bufferBytes);
    if (flushed && engine.usage.bytes().get() > bufferBytes) {
      changes.values().forEach(change -> change.spill(engine.file, version));
      firstUnspilled = nextOrdinal;
      changesLayout = true;
    }
  }

  /** Reads a table with this transaction's changes so far. Later ones do not show in the result. */
  public TableView table(long id) {
    Layout layout = pinnedLayout();
    TableChange change = changes.get(id);
    TableState table = change == null ? layout.table(id) : change.applyTo(layout.tables().get(id));
    if (table == null) {
      throw new IllegalArgumentException("The stored table was dropped: " + id);
    }
    return new TableView(table, table.log().size(), false, layout.horizon());
  }

  private Layout pinnedLayout() {
    Layout latest = engine.publisher.settledLayout();
    if (pins.isEmpty() || pins.get(pins.size() - 1).published().layout() != latest) {
      pins.add(engine.publisher.pin());
    }
    return pins.get(pins.size() - 1).published().layout();
  }

  public long savepoint() {
    return nextOrdinal;
  }

  /** Undoes the row changes since a savepoint, or returns false if some have left memory. */
  public boolean rollbackTo(long savepoint) {
    if (savepoint < firstUnspilled) {
      return false;
    }
    for (TableChange change : changes.values()) {
      change.table().buffer().takeFrom(version, StoredColumn.mark(savepoint, false));
    }
    return true;
  }

  /**
   * Creates a table under an id that was never used.
   *
   * @param loading whether a {@link Loader} will add rows; see {@link Store#finishLoading}
   */
  public void create(long id, TableSchema schema, boolean loading) {
    stage(id, new TableChange(Kind.CREATED, TableState.empty(schema, engine.usage, loading)));
  }

  /**
   * Changes the columns and indexes of a table that this transaction has not written to. No row is
   * rewritten, but a new index is built here and now.
   */
  public void alter(long id, TableSchema schema) {
    TableChange earlier = changes.get(id);
    if (earlier != null && earlier.kind() == Kind.CREATED && !earlier.isWritten()) {
      create(id, schema, earlier.table().loading());
    } else {
      TableState former = flushed(id, schema);
      buildNewIndexes(former, stageEmpty(id, Kind.ALTERED, schema));
    }
  }

  /**
   * As {@link #alter}, but under a new id. The two tables share their blocks, and the old one keeps
   * the values of the columns that the new one lacks.
   */
  public void fork(long id, long newId, TableSchema schema) {
    TableState former = flushed(id, schema);
    TableChange change = stageEmpty(newId, Kind.CREATED, schema);
    takeOver(former, change, (part, shape) -> part.share());
    buildNewIndexes(former, change);
  }

  /** Rewrites a retired table, so that the values of the columns that it loses leave the file. */
  public void erase(long id, TableSchema narrower) {
    TableState former = flushed(id, narrower);
    takeOver(
        former,
        stageEmpty(id, Kind.CREATED, narrower.withoutIndexes()),
        (part, shape) -> Rewrite.copy(part, shape, engine.file));
  }

  /** Drops the indexes of a table that will serve only history, and this transaction's changes. */
  public void retire(long id) {
    stage(id, new TableChange(Kind.RETIRED, pinnedLayout().table(id)));
  }

  /** A table that is to get another schema, with all its entries in parts. */
  private TableState flushed(long id, TableSchema schema) {
    TableChange earlier = changes.get(id);
    if (earlier != null && earlier.isWritten()) {
      throw new IllegalStateException("A table cannot be altered after it was written to");
    }
    // The old buffer's entries have the old columns.
    if (pinnedLayout().table(id).log().size() > 0) {
      engine.flusher.flush();
    }
    TableState former = pinnedLayout().table(id);
    if (!former.schema().sortsLike(schema)) {
      throw new IllegalArgumentException("A table's key cannot be altered");
    }
    return former;
  }

  private TableChange stageEmpty(long id, Kind kind, TableSchema schema) {
    TableChange change = new TableChange(kind, TableState.empty(schema, engine.usage, false));
    stage(id, change);
    return change;
  }

  private static void takeOver(
      TableState former, TableChange change, BiFunction<Part, Shape, Part> how) {
    for (Tree tree : change.table().trees()) {
      Tree same = former.tree(tree.name());
      for (Part part : same == null ? List.<Part>of() : same.parts()) {
        change.built().add(Map.of(tree.name(), List.of(how.apply(part, tree.shape()))));
      }
    }
  }

  private void buildNewIndexes(TableState former, TableChange change) {
    for (Tree index : change.table().distinctIndexes()) {
      if (former.tree(index.name()) == null) {
        List<Part> parts = IndexBuilder.build(former.rows(), index, engine.file, bufferBytes);
        change.built().add(Map.of(index.name(), parts));
      }
    }
  }

  /** Drops a table with its history, if it exists. */
  public void drop(long id) {
    TableChange earlier = changes.get(id);
    TableState table =
        earlier != null ? earlier.table() : engine.publisher.current().layout().tables().get(id);
    if (table != null) {
      stage(id, new TableChange(Kind.DROPPED, table));
    }
  }

  /** Publishes the changes together with a change of the state. */
  public void commit(UnaryOperator<S> change) {
    engine.health.check();
    if (changesLayout) {
      commitLayout(change);
    } else {
      engine.publisher.publish(version, change, null);
    }
    for (TableChange done : changes.values()) {
      engine.flushIfFull(done.table().buffer());
    }
    changes.clear();
    close();
  }

  private void commitLayout(UnaryOperator<S> stateChange) {
    if (changes.values().stream().anyMatch(TableChange::isSpilled)) {
      // Parts must never be ahead of the log: a merge of them all may drop deletes.
      engine.flusher.flush();
      changes.values().stream()
          .filter(TableChange::isSpilled)
          .forEach(change -> change.netSpills(engine.file, engine.publisher, version));
    }
    engine.publisher.publish(
        version,
        stateChange,
        tables ->
            changes.forEach((id, change) -> tables.compute(id, (key, now) -> change.applyTo(now))));
    for (TableChange change : changes.values()) {
      change.handOver(engine.publisher);
      if (change.kind() == Kind.DROPPED) {
        change.table().buffer().abandon();
      }
    }
  }

  /** Rolls back, unless the transaction was committed. */
  @Override
  public void close() {
    changes.values().forEach(this::discard);
    changes.clear();
    pins.forEach(View::close);
    pins.clear();
  }

  private TableChange changeOf(long id) {
    if (lastChange == null || lastId != id) {
      lastChange = findChange(id);
      lastId = id;
    }
    return lastChange;
  }

  private TableChange findChange(long id) {
    TableChange change = changes.get(id);
    if (change == null) {
      change = new TableChange(Kind.WRITTEN, engine.publisher.current().layout().table(id));
      changes.put(id, change);
    }
    return change;
  }

  private void stage(long id, TableChange change) {
    lastChange = null;
    TableChange earlier = changes.put(id, change);
    if (earlier != null) {
      discard(earlier);
    }
    changesLayout = true;
  }

  private void discard(TableChange change) {
    change.table().buffer().takeFrom(version, 0);
    change.handOver(engine.publisher);
  }
}
