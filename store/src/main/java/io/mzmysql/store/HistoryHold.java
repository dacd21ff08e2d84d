package io.mzmysql.store;

/** Keeps the states from a version on readable, however old they get, until it is closed. */
public final class HistoryHold implements AutoCloseable {
  private final Publisher<?> publisher;
  private volatile long version;

  HistoryHold(Publisher<?> publisher, long version) {
    this.publisher = publisher;
    this.version = version;
  }

  long version() {
    return version;
  }

  /** Lets the states before a version expire. */
  public void moveTo(long later) {
    version = later;
  }

  @Override
  public void close() {
    publisher.release(this);
  }
}
