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
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives Connector/J our sockets and our TLS. It is public only because Connector/J makes it by
 * reflection. It finds its context through a property of the connection, since Connector/J also
 * connects by itself, from any thread, to cancel a statement.
 */
public final class UpstreamSocketFactory extends StandardSocketFactory {
  private record Context(Tls tls, OpenSockets sockets) {}

  private static final String CONTEXT_PROPERTY = "mzmysqlSockets";
  private static final AtomicLong IDS = new AtomicLong();

  /** An entry lasts while a connection's properties hold its key. */
  private static final Map<String, Context> CONTEXTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private @Nullable Context context;

  /** The options that make a connection use this factory. */
  static Map<String, String> options(Tls tls, OpenSockets sockets) {
    String id = "context " + IDS.incrementAndGet();
    CONTEXTS.put(id, new Context(tls, sockets));
    return Map.of("socketFactory", UpstreamSocketFactory.class.getName(), CONTEXT_PROPERTY, id);
  }

  Socket plainSocket() {
    return rawSocket;
  }

  @Override
  protected Socket createSocket(PropertySet properties) {
    context = CONTEXTS.get(properties.getStringProperty(CONTEXT_PROPERTY).getValue());
    return requireNonNull(context).sockets().create();
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Connector/J's signature
  public <T extends Closeable> T performTlsHandshake(
      SocketConnection connection, ServerSession session, Log log) throws IOException {
    sslSocket = requireNonNull(context).tls().handshake(rawSocket, host, port);
    return (T) sslSocket;
  }
}
