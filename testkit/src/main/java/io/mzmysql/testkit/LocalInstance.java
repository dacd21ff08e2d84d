package io.mzmysql.testkit;

import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A mysqld child process on loopback, with its data in a temporary folder. */
final class LocalInstance implements Instance {
  static final String LOOPBACK = "127.0.0.1";

  /** Cleans up when its input closes, which happens even if the JVM is killed. */
  private static final String JANITOR =
      """
      trap '' INT TERM HUP
      while read line; do pid=$line; done
      [ -z "$pid" ] || kill -9 "$pid"
      rm -rf "$0" || { sleep 1; rm -rf "$0"; }
      """;

  private final Installation installation;
  private final Path folder = Files.createTempDirectory("mysqld");
  private final Path log = folder.resolve("log");
  private final Process janitor =
      new ProcessBuilder("sh", "-c", JANITOR, folder.toString()).start();
  private final int port;
  private @Nullable Process server;

  LocalInstance(Installation installation) throws IOException {
    this.installation = installation;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  @Override
  public String host() {
    return LOOPBACK;
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public void launch(List<String> flags) throws IOException {
    Path data = folder.resolve("data");
    if (!Files.exists(data)) {
      installation.createDataFolder(data, flags);
    }
    List<String> all = new ArrayList<>(flags);
    all.addAll(List.of("--bind-address=" + LOOPBACK, "--port=" + port, "--socket=mysql.sock"));
    server =
        new ProcessBuilder(installation.command(data, all))
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()))
            .start();
    tellJanitor(Long.toString(server.pid()));
  }

  @Override
  public void requireAlive() throws IOException {
    if (server == null || !server.isAlive()) {
      throw new IOException("mysqld has ended:\n" + Files.readString(log));
    }
  }

  @Override
  public void stop() {
    end(Process::destroy);
  }

  @Override
  public void kill() {
    end(Process::destroyForcibly);
  }

  @Override
  public void discard() throws IOException {
    kill();
    janitor.getOutputStream().close();
    janitor.onExit().join();
  }

  private void end(Consumer<Process> signal) {
    if (server != null) {
      signal.accept(server);
      server.onExit().join();
      server = null;
      tellJanitor(""); // The process id may now be given to another process.
    }
  }

  private void tellJanitor(String pid) {
    var input = new PrintWriter(janitor.outputWriter());
    input.println(pid);
    input.flush();
  }
}
