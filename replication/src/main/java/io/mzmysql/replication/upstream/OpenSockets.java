package io.mzmysql.replication.upstream;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sockets of one {@link Connector}. Closing one is the only way to end a blocked read. */
final class OpenSockets {
  private static final Logger LOG = LoggerFactory.getLogger(OpenSockets.class);

  private final List<Socket> sockets = new ArrayList<>();
  private boolean closed;

  /** A new socket; after {@link #close}, one that cannot connect. */
  synchronized Socket create() {
    Socket socket = new GreetedSocket();
    sockets.removeIf(Socket::isClosed);
    sockets.add(socket);
    if (closed) {
      close();
    }
    return socket;
  }

  synchronized void close() {
    closed = true;
    for (Socket socket : sockets) {
      try {
        socket.close();
      } catch (IOException e) {
        LOG.debug("A socket to MySQL did not close cleanly", e);
      }
    }
    sockets.clear();
  }
}
