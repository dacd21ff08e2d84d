package io.mzmysql.testkit;

import java.io.IOException;
import java.util.List;

/** Where a server runs. Its address and its data last until it is discarded. */
interface Instance {
  String host();

  int port();

  /** Launches the server, without waiting for it to accept connections. */
  void launch(List<String> flags) throws IOException;

  /** Throws with the server's log if it has ended. */
  void requireAlive() throws IOException;

  /** Shuts the server down cleanly and waits for its end. */
  void stop();

  /** Ends the server as a crash would and waits for its end. */
  void kill();

  /** Ends the server and removes its data. */
  void discard() throws IOException;

  /** The host under which a replica reaches this server. */
  default String hostForReplicas() {
    return host();
  }
}
