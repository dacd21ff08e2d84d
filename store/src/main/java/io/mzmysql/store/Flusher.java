package io.mzmysql.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Turns committed entries into parts and writes checkpoints, while the writer goes on. */
final class Flusher<S> {
  private record Flushed(WriteBuffer buffer, int entries, Map<String, List<Part>> parts) {}

  private final StoreOptions options;
  private final StoreFile file;
  private final Publisher<S> publisher;
  private final Merger merger;
  private final Manifest<S> manifest;
  private final Timeline timeline;

  /** Apart from the flush lock, so that a writer who flushes never waits for the disk to sync. */
  private final ReentrantLock checkpointLock = new ReentrantLock();

  private final ReentrantLock flushLock = new ReentrantLock(true);

  // Guarded by checkpointLock.
  private @Nullable Published<S> checkpointed;

  Flusher(
      StoreOptions options,
      StoreFile file,
      Publisher<S> publisher,
      Merger merger,
      Manifest<S> manifest,
      Timeline timeline) {
    this.options = options;
    this.file = file;
    this.publisher = publisher;
    this.merger = merger;
    this.manifest = manifest;
    this.timeline = timeline;
  }

  boolean isFlushing() {
    return flushLock.isLocked();
  }

  /** Flushes unless the flush under way, for which it waits, leaves enough room. Says if it did. */
  boolean flushUnless(BooleanSupplier hasRoom) {
    flushLock.lock();
    try {
      boolean needed = !hasRoom.getAsBoolean();
      if (needed) {
        flush();
      }
      return needed;
    } finally {
      flushLock.unlock();
    }
  }

  /** Empties the buffers of all committed entries. */
  void flush() {
    flushLock.lock();
    try (View<S> view = publisher.pin()) {
      flush(view.published());
    } finally {
      flushLock.unlock();
    }
  }

  /** Flushes, makes the result durable, and frees what is no longer needed. */
  void checkpoint(boolean last) {
    checkpointLock.lock();
    try {
      publisher.expire(timeline.advance(options.clock().millis(), publisher.current().version()));
      if (last || publisher.current() != checkpointed) {
        save(last);
      }
      Set<Part> unreachable = publisher.takeUnreachable(manifest.parts());
      if (!last) {
        unreachable.forEach(Part::release);
        file.tidy();
      }
    } finally {
      checkpointLock.unlock();
    }
  }

  private void save(boolean last) {
    Published<S> whole;
    flushLock.lock();
    try (View<S> view = publisher.pin()) {
      checkpointed = view.published();
      whole = flush(view.published());
    } finally {
      flushLock.unlock();
    }
    // No pin is needed: parts are freed only under the checkpoint lock.
    if (options.durable()) {
      manifest.write(whole, last);
    }
  }

  /** Returns the same state with all its entries in parts. Later transactions may have moved on. */
  private Published<S> flush(Published<S> source) {
    Map<Long, Flushed> flushed = new HashMap<>();
    source
        .layout()
        .tables()
        .forEach(
            (id, table) -> {
              int count = source.visibleEntries(table);
              if (count > 0) {
                Map<String, List<Part>> parts =
                    table.log().first(count).write(table, file, source.version());
                flushed.put(id, new Flushed(table.buffer(), count, parts));
              }
            });
    if (flushed.isEmpty()) {
      return source;
    }
    publisher.rearrange(
        tables ->
            flushed.forEach(
                (id, done) ->
                    tables.computeIfPresent(id, (key, table) -> install(id, table, done))));
    Map<Long, TableState> whole = new HashMap<>(source.layout().tables());
    flushed.forEach(
        (id, done) -> {
          publisher.adopt(done.parts().values());
          whole.put(id, source.layout().table(id).adding(done.parts()).withCurrentLog());
          merger.afterWrite(id);
        });
    return new Published<>(
        new Layout(whole, source.layout().horizon()), source.version(), source.state());
  }

  private TableState install(long id, TableState table, Flushed done) {
    if (table.buffer() != done.buffer()) {
      return table;
    }
    table.buffer().dropFirst(done.entries(), log -> !publisher.isReadable(log, id));
    return table.adding(done.parts()).withCurrentLog();
  }
}
