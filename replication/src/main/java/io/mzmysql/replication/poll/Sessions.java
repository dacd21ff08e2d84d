package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.Connections;
import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A poller's two connections, each made when it is needed. Used by one thread. */
final class Sessions implements AutoCloseable {
  private final Upstream upstream;
  private @Nullable Connection reader;
  private @Nullable Connection dictionary;

  Sessions(Upstream upstream) {
    this.upstream = upstream;
  }

  /** The one that reads rows. */
  Connection reader() throws SQLException {
    if (reader == null) {
      reader = TextRows.connect(upstream);
    }
    return reader;
  }

  /** The one that reads definitions, which a snapshot might show as they were. */
  Connection dictionary() throws SQLException {
    if (dictionary == null) {
      dictionary = upstream.connect();
    }
    return dictionary;
  }

  /** Ends the reader's transaction, and any result that it is in the middle of. */
  void dropReader() {
    if (reader != null) {
      Connections.discard(reader);
      reader = null;
    }
  }

  /** The next connections log in anew, and so have the account's present grants. */
  @Override
  public void close() {
    dropReader();
    if (dictionary != null) {
      Connections.discard(dictionary);
      dictionary = null;
    }
  }
}
