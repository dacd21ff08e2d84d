package io.mzmysql.store;

import java.util.function.UnaryOperator;

/**
 * Writes rows straight into parts, in any order though sorted is fastest. One thread uses it; any
 * number may load one table beside the writer.
 */
public final class Loader<S> implements AutoCloseable {
  private final Engine<S> engine;
  private final long id;
  private final long version;
  private final TableState table;
  private final long chunkBytes;
  private final EntryLog log;
  private final PendingParts written = new PendingParts();

  Loader(Engine<S> engine, long id, long version) {
    this.engine = engine;
    this.id = id;
    this.version = version;
    table = engine.publisher.current().layout().table(id);
    chunkBytes = engine.options.budget().bufferBytes() / 2;
    log = new EntryLog(table.shape());
  }

  public void add(Row row) {
    log.append(row, version, 0);
    if (log.bytes() >= chunkBytes) {
      writeChunk();
    }
  }

  /**
   * Publishes the rows added since the last call together with a change of the state. If the table
   * is gone or has a new index, it discards them instead and returns false.
   */
  public boolean install(UnaryOperator<S> change) {
    writeChunk();
    boolean fits;
    synchronized (engine.publisher) {
      TableState now = engine.publisher.current().layout().tables().get(id);
      fits = now != null && now.trees().stream().allMatch(tree -> table.tree(tree.name()) != null);
      if (fits) {
        engine.publisher.update(
            change,
            tables -> tables.computeIfPresent(id, (key, state) -> state.adding(written.byTree())));
      }
    }
    written.handOver(engine.publisher);
    engine.merger.afterWrite(id);
    return fits;
  }

  /** Writes the rows added so far, unpublished, so that {@link #install} has little left to do. */
  public void writeChunk() {
    if (log.size() > 0) {
      engine.noteBusy();
      written.add(log.first(log.size()).write(table, engine.file, version));
      log.truncate(0);
    }
  }

  /** Discards what was not installed. */
  @Override
  public void close() {
    written.handOver(engine.publisher);
  }
}
