package io.mzmysql.store;

/**
 * One published state, pinned: its parts stay readable until it is closed. Any number of threads
 * may read it.
 */
public final class View<S> implements AutoCloseable {
  private final Published<S> published;
  private boolean closed;

  View(Published<S> published) {
    this.published = published;
  }

  /** The version of the last transaction that is visible. */
  public long version() {
    return published.version();
  }

  /** The states before this version may have lost entries. */
  public long horizon() {
    return published.layout().horizon();
  }

  public S state() {
    return published.state();
  }

  public boolean has(long table) {
    return published.layout().tables().containsKey(table);
  }

  public TableView table(long id) {
    return published.table(id);
  }

  /** Pins the same state again, for a reader that may outlive this one. */
  public synchronized View<S> share() {
    if (closed) {
      throw new IllegalStateException("The view is closed");
    }
    published.layout().pins().incrementAndGet();
    return new View<>(published);
  }

  Published<S> published() {
    return published;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      published.layout().pins().decrementAndGet();
    }
  }
}
