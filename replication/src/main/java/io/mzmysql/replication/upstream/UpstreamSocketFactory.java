package io.mzmysql.replication.upstream;

import static java.util.Objects.requireNonNull;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.log.Log;
import com.mysql.cj.protocol.ServerSession;
import com.mysql.cj.protocol.SocketConnection;
import com.mysql.cj.protocol.StandardSocketFactory;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Gives Connector/J our sockets and our TLS. It is public only because Connector/J makes it by
 * reflection, on the connecting thread, which is how it finds its context.
 */
public final class UpstreamSocketFactory extends StandardSocketFactory {
  private record Context(Tls tls, OpenSockets sockets) {}

  /** Code that makes one connection. */
  interface Attempt {
    Connection connect() throws SQLException;
  }

  private static final ThreadLocal<Context> CONTEXT = new ThreadLocal<>();

  private final Context context = requireNonNull(CONTEXT.get());

  static Connection using(Tls tls, OpenSockets sockets, Attempt attempt) throws SQLException {
    CONTEXT.set(new Context(tls, sockets));
    try {
      return attempt.connect();
    } finally {
      CONTEXT.remove();
    }
  }

  Socket plainSocket() {
    return rawSocket;
  }

  @Override
  protected Socket createSocket(PropertySet properties) {
    return context.sockets().create();
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Connector/J's signature
  public <T extends Closeable> T performTlsHandshake(
      SocketConnection connection, ServerSession session, Log log) throws IOException {
    sslSocket = context.tls().handshake(rawSocket, host, port);
    return (T) sslSocket;
  }
}
