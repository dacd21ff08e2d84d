package io.mzmysql.store;

import java.io.IOException;
import java.util.function.UnaryOperator;

/**
 * Versioned sorted tables, with one immutable value of the user's that is published and saved
 * together with them. One transaction is open at a time; everything else may run on any thread. Any
 * method may throw a {@link StoreException}.
 */
public final class Store<S> implements AutoCloseable {
  private final Engine<S> engine;
  private final long lastVersionOfEarlierRuns;
  private boolean closed;

  private Store(Engine<S> engine) {
    this.engine = engine;
    lastVersionOfEarlierRuns = engine.manifest.lastUsedVersion();
  }

  /**
   * Opens or creates the file. A small one is checked whole at once, a large one in quiet moments.
   */
  public static <S> Store<S> open(StoreOptions options, StateFormat<S> format) {
    Health health = new Health(options.file(), options.onFailure());
    StoreFile file = null;
    try {
      file = StoreFile.open(options, health);
      Store<S> store = new Store<>(new Engine<>(options, format, file, health));
      // Reserves this run's versions before any is seen.
      store.checkpoint();
      store.engine.start();
      return store;
    } catch (IOException | RuntimeException | AssertionError | OutOfMemoryError e) {
      if (file != null) {
        health.closed();
        file.close();
      }
      throw Health.explain(options.file(), e, StoreException.Reason.DAMAGED);
    }
  }

  /** The latest state. */
  public S state() {
    return engine.publisher.current().state();
  }

  /** The state that a crash would leave. */
  public S durableState() {
    return engine.options.durable() ? engine.manifest.saved().state() : state();
  }

  public long version() {
    return engine.publisher.current().version();
  }

  /** See {@link View#horizon}. */
  public long horizon() {
    return engine.publisher.current().layout().horizon();
  }

  /** Stops history from expiring. Views that are pinned afterwards have all that it holds. */
  public HistoryHold holdHistory() {
    return engine.publisher.holdHistory();
  }

  /** Collects what the transactions after one version and up to another did to a pinned table. */
  public Changes changes(TableView table, long after, long upTo) {
    return new Changes(engine, table, after, upTo);
  }

  public View<S> pin() {
    engine.health.check();
    return engine.publisher.pin();
  }

  public Transaction<S> begin() {
    engine.health.check();
    return new Transaction<>(engine, Math.max(version(), lastVersionOfEarlierRuns) + 1);
  }

  /** Publishes a change of the state alone, under the present version. */
  public void update(UnaryOperator<S> change) {
    engine.publisher.update(change, null);
  }

  /**
   * Starts bulk-loading rows into a table. If rows are deleted before the load ends, it must have
   * been created as loading.
   *
   * @param version the rows' version; entries that transactions wrote at it or later rank above
   *     them
   */
  public Loader<S> load(long table, long version) {
    return new Loader<>(engine, table, version);
  }

  /** Declares that no more rows will be loaded into a table, so that merges may drop deletes. */
  public void finishLoading(long table) {
    engine.publisher.rearrange(
        tables -> tables.computeIfPresent(table, (id, state) -> state.loading(false)));
  }

  /** Returns once everything committed so far is in parts and, if the store is durable, on disk. */
  public void checkpoint() {
    engine.flusher.checkpoint(false);
  }

  /**
   * Merges a table into one part; {@code cleanUp} also forgets deleted rows and shrinks the file.
   */
  public void optimize(long table, boolean cleanUp) {
    engine.flusher.flush();
    engine.merger.mergeFully(table, cleanUp);
    checkpoint();
    if (cleanUp) {
      engine.file.shrink();
    }
  }

  /** Writes a last checkpoint. No transaction may be open. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      engine.close();
    }
  }
}
