package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.Connections;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A poller's two connections, each made when it is needed. Used by one thread. */
final class Sessions implements AutoCloseable {
  private final Upstream upstream;
  private final Connections readers;
  private @Nullable Connection dictionary;

  /**
   * Connects to nothing yet.
   *
   * @param readers those of the copies, with which polls take turns if the account has few
   */
  Sessions(Upstream upstream, Connections readers) {
    this.upstream = upstream;
    this.readers = readers;
  }

  /**
   * Lends a connection that reads rows, which is dropped if the work throws. It must not be called
   * as the writer, for whom a copy may be waiting with the only one.
   */
  void withReader(Connections.Work work) throws SQLException {
    try {
      readers.use(work);
    } catch (InterruptedException e) {
      throw new CancellationException("A poll was interrupted");
    }
  }

  /** The one that reads definitions, which a snapshot might show as they were. */
  Connection dictionary() throws SQLException {
    if (dictionary == null) {
      dictionary = upstream.connect();
    }
    return dictionary;
  }

  /** The next connections log in anew, and so have the account's present grants. */
  @Override
  public void close() {
    readers.closeIdle();
    if (dictionary != null) {
      Connections.discard(dictionary);
      dictionary = null;
    }
  }
}
