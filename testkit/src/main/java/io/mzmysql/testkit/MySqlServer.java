package io.mzmysql.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** A real, throwaway MySQL or MariaDB. It ends with the JVM at the latest. */
public final class MySqlServer implements Endpoint, AutoCloseable {
  public static final String USER = "root";
  public static final String PASSWORD = "testkit-secret";

  private static final List<String> DEFAULT_FLAGS =
      List.of(
          "--character-set-server=utf8mb4",
          "--skip-name-resolve",
          "--max-connections=1000",
          // Tests kill the process, never the machine, so nothing need wait for the disk.
          "--innodb-flush-log-at-trx-commit=2",
          "--innodb-flush-method=nosync",
          "--innodb-doublewrite=OFF",
          "--sync-binlog=0");
  private static final AtomicInteger SERVER_IDS = new AtomicInteger();
  private static final Map<ServerKind, MySqlServer> SHARED = new EnumMap<>(ServerKind.class);

  private final ServerKind kind;
  private final Instance instance;
  private final List<String> flags = new ArrayList<>(DEFAULT_FLAGS);

  private MySqlServer(ServerKind kind, Instance instance) {
    this.kind = kind;
    this.instance = instance;
    flags.addAll(Product.of(kind).flags);
    flags.addAll(kind.flags);
    flags.add("--server-id=" + SERVER_IDS.incrementAndGet());
    Arrays.stream(System.getProperty("mysql.flags", "").split("\\s+"))
        .filter(flag -> !flag.isEmpty())
        .forEach(flags::add);
  }

  /** The server that all tests of this JVM share. Never stop it or change a global setting. */
  public static MySqlServer shared() {
    return shared(ServerKind.chosen());
  }

  /** The shared server of a kind. */
  public static synchronized MySqlServer shared(ServerKind kind) {
    return SHARED.computeIfAbsent(kind, absent -> start(absent));
  }

  /** Starts a server for the caller alone. The flags, such as {@code --gtid-mode=OFF}, win. */
  public static MySqlServer start(String... flags) {
    return start(ServerKind.chosen(), flags);
  }

  /** Starts a server of a kind for the caller alone. */
  public static MySqlServer start(ServerKind kind, String... flags) {
    MySqlServer server;
    try {
      server = new MySqlServer(kind, Instances.create(Product.of(kind)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      server.restart(flags);
      return server;
    } catch (RuntimeException | AssertionError e) {
      server.close();
      throw e;
    }
  }

  /** Starts a server that replicates all that this one has logged and will log. */
  public MySqlServer startReplica(String... flags) throws SQLException {
    MySqlServer replica = start(kind, flags);
    replica.follow(this);
    return replica;
  }

  /** Makes this server a replica of another. */
  public void follow(MySqlServer source) throws SQLException {
    String options =
        Product.of(kind)
            .replicaOptions()
            .formatted(
                source.instance.hostForReplicas(),
                source.port(),
                USER,
                PASSWORD,
                kind == ServerKind.GTID ? 1 : 0);
    run("CHANGE " + options, "START REPLICA");
  }

  /** Waits until this replica holds all that its source has committed. */
  public void awaitCaughtUpWith(MySqlServer source) throws SQLException {
    try (Session primary = source.connect("");
        Session replica = connect("")) {
      String reached = reachedCondition(primary);
      Await.until(
          "the replica has caught up", () -> "1".equals(replica.value("SELECT " + reached)));
    }
  }

  private String reachedCondition(Session primary) throws SQLException {
    if (kind == ServerKind.FILE_OFFSET) {
      List<List<String>> files = primary.rows("SHOW BINARY LOGS");
      List<String> end = files.get(files.size() - 1);
      return "SOURCE_POS_WAIT('%s', %s, 1) >= 0".formatted(end.get(0), end.get(1));
    }
    return kind == ServerKind.MARIADB
        ? "MASTER_GTID_WAIT('%s', 1) = 0".formatted(primary.value("SELECT @@gtid_binlog_pos"))
        : "WAIT_FOR_EXECUTED_GTID_SET('%s', 1) = 0"
            .formatted(primary.value("SELECT @@global.gtid_executed"));
  }

  @Override
  public ServerKind kind() {
    return kind;
  }

  @Override
  public String host() {
    return instance.host();
  }

  @Override
  public int port() {
    return instance.port();
  }

  /** Runs statements as the administrator, on a new connection with no current database. */
  public void run(String... statements) throws SQLException {
    try (Session session = connect("")) {
      session.run(statements);
    }
  }

  /** Whether the server is of this version, such as {@code 8.0.30} or {@code 9}, or later. */
  public boolean isAtLeast(String version) throws SQLException {
    try (Session session = connect("")) {
      String actual = Objects.requireNonNull(session.value("SELECT VERSION()"));
      return Arrays.compare(numbers(actual), numbers(version)) >= 0;
    }
  }

  /** Shuts the server down cleanly. Its data stays. */
  public void stop() {
    instance.stop();
  }

  /** Ends the server as a crash would. Its data stays. */
  public void kill() {
    instance.kill();
  }

  /** Stops the server if it runs, and starts it on the same port and data, with flags added. */
  public void restart(String... moreFlags) {
    instance.stop();
    flags.addAll(List.of(moreFlags));
    try {
      instance.launch(List.copyOf(flags));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Await.until("MySQL accepts connections", this::answers);
  }

  /** Ends the server and removes its data. */
  @Override
  public void close() {
    try {
      instance.discard();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean answers() throws IOException {
    instance.requireAlive();
    try {
      Session.open(url("", "allowPublicKeyRetrieval=true")).close();
      return true;
    } catch (SQLException e) {
      // An error with a code comes from a server that is up, and refuses this login.
      return e.getErrorCode() != 0;
    }
  }

  private static int[] numbers(String version) {
    return Arrays.stream(version.split("-", 2)[0].split("\\."))
        .mapToInt(Integer::parseInt)
        .toArray();
  }
}
