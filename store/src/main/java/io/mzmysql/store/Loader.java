package io.mzmysql.store;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Writes rows straight into parts, in any order though sorted is fastest. One thread uses it; any
 * number may load one table beside the writer.
 */
public final class Loader<S> implements AutoCloseable {
  /** Rows are handed on in portions that stay in the processor's cache. */
  private static final int PORTION_BYTES = 128 << 10;

  private final Engine<S> engine;
  private final long id;
  private final long version;
  private final TableState table;
  private final IdentityHashMap<Tree, SortingWriter> writers = new IdentityHashMap<>();
  private final EntryLog log;
  private final PendingParts written = new PendingParts();

  Loader(Engine<S> engine, long id, long version) {
    this.engine = engine;
    this.id = id;
    this.version = version;
    table = engine.publisher.current().layout().table(id);

    log = new EntryLog(table.shape());
  }

  public void add(Row row) {
    log.append(row, version, 0);
    if (log.bytes() >= PORTION_BYTES) {
      handOn();
    }
  }

  private void handOn() {
    engine.noteBusy();
    Entries portion = log.first(log.size());
    long chunkBytes = engine.options.budget().flushBytes() / table.trees().size();
    for (Tree tree : table.trees()) {
      if (tree.role() != Tree.Role.HISTORY) {
        writers
            .computeIfAbsent(tree, each -> new SortingWriter(each.shape(), engine.file, chunkBytes))
            .add(tree.shape().project(portion.vectors()), 0, portion.to());
      }
    }
    log.truncate(0);
  }

  /**
   * Publishes, in one step, the rows that some loaders of one store have taken since the last call,
   * and a change of the state. If a table is gone or has a new index, it discards them instead and
   * returns false.
   */
  public static <S> boolean install(List<Loader<S>> loaders, UnaryOperator<S> change) {
    loaders.forEach(Loader::writeChunk);
    Engine<S> engine = loaders.get(0).engine;
    boolean fit;
    synchronized (engine.publisher) {
      fit = loaders.stream().allMatch(Loader::fits);
      if (fit) {
        engine.publisher.update(change, tables -> loaders.forEach(each -> each.addTo(tables)));
      }
    }
    for (Loader<S> loader : loaders) {
      loader.written.handOver(engine.publisher);
      engine.merger.afterWrite(loader.id);
    }
    return fit;
  }

  private boolean fits() {
    TableState now = engine.publisher.current().layout().tables().get(id);
    return now != null && now.trees().stream().allMatch(tree -> table.tree(tree.name()) != null);
  }

  private void addTo(Map<Long, TableState> tables) {
    tables.computeIfPresent(id, (key, state) -> state.adding(written.byTree()));
  }

  /** Writes the rows added so far, unpublished, so that {@link #install} has little left to do. */
  public void writeChunk() {
    if (log.size() > 0) {
      handOn();
    }
    writers.forEach((tree, writer) -> written.add(Map.of(tree.name(), writer.finish())));
    writers.clear();
  }

  /** Discards what was not installed. */
  @Override
  public void close() {
    if (engine.health.isGood()) {
      // Blocks are freed through the parts that list them.
      writeChunk();
    }
    written.handOver(engine.publisher);
  }
}
