package io.mzmysql.benchmarks;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.mzmysql.benchmarks.worker.QueryWorker;
import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Endpoint;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the scenarios of a run share: the settings, the server, and ways to start contenders. */
final class Bench {
  static final String[] LARGE_SERVER = {
    "--innodb-buffer-pool-size=4G", "--innodb-redo-log-capacity=2G"
  };

  private record Address(String host, int port) implements Endpoint {}

  private final Map<Setting, String> settings;
  private @Nullable Endpoint server;

  Bench(Map<Setting, String> settings) {
    this.settings = settings;
  }

  static String[] largeServer(ServerKind kind) {
    return kind == ServerKind.MARIADB
        ? new String[] {LARGE_SERVER[0], "--innodb-log-file-size=2G"}
        : LARGE_SERVER;
  }

  /** The same settings on another server. */
  Bench on(Endpoint other) {
    Bench bench = new Bench(settings);
    bench.server = other;
    return bench;
  }

  String text(Setting setting) {
    return settings.getOrDefault(setting, setting.fallback);
  }

  int number(Setting setting) {
    return Integer.parseInt(text(setting));
  }

  List<String> list(Setting setting, String separator) {
    return Arrays.stream(text(setting).split(separator)).filter(item -> !item.isEmpty()).toList();
  }

  /** Those of the numbers from 1 to {@code count} that the run is to cover. */
  List<Integer> chosenOf(int count) {
    List<String> wanted = list(Setting.QUERIES, ",");
    return IntStream.rangeClosed(1, count)
        .filter(number -> wanted.isEmpty() || wanted.contains(Integer.toString(number)))
        .boxed()
        .toList();
  }

  boolean timesPeers() {
    return Boolean.parseBoolean(text(Setting.PEERS));
  }

  List<Tls> tlsModes() {
    return list(Setting.TLS, ",").stream().map(Tls::named).toList();
  }

  /** A path in the work folder. */
  Path folder(String name) {
    return Path.of(text(Setting.WORK), name).toAbsolutePath();
  }

  /** The server for the large workloads, whose buffer pool holds them. */
  Endpoint server() {
    if (server == null) {
      server =
          text(Setting.PORT).isEmpty()
              ? MySqlServer.start(LARGE_SERVER)
              : new Address("127.0.0.1", number(Setting.PORT));
    }
    return server;
  }

  /** A connection for setting up and checking, which may send several statements at once. */
  Session connect(String database) throws SQLException {
    return Session.open(mysqlUrl(database, Tls.OFF) + "&allowMultiQueries=true");
  }

  String mysqlUrl(String database, Tls tls) {
    return mysqlUrl(server(), database, tls) + "&" + login();
  }

  /** Connector/J at its best: statements are prepared on the server, once. */
  static String mysqlUrl(Endpoint server, String database, Tls tls) {
    return server.url(
        database,
        tls.option(),
        "allowPublicKeyRetrieval=true",
        "useServerPrepStmts=true",
        "cachePrepStmts=true");
  }

  String mirrorUrl(Endpoint server, String database, Tls tls, String... options) {
    List<String> all = new ArrayList<>(List.of(tls.option(), "allowPublicKeyRetrieval=true"));
    all.addAll(List.of(options));
    all.addAll(list(Setting.OPTIONS, "&"));
    return server.mirrorUrl(database, all.toArray(String[]::new));
  }

  /** Starts a {@link QueryWorker} on a mirror. Its first measurement is the time to connect. */
  Child openMirror(String database, Tls tls, String... options) throws IOException {
    return withDriver(QueryWorker.class, mirrorUrl(database, tls, options));
  }

  String mirrorUrl(String database, Tls tls, String... options) {
    List<String> all = new ArrayList<>(List.of(options));
    all.addAll(List.of("user=" + text(Setting.USER), "password=" + text(Setting.PASSWORD)));
    return mirrorUrl(server(), database, tls, all.toArray(String[]::new));
  }

  /** Starts a worker that has only the driver and Connector/J beside it. */
  Child withDriver(Class<?> worker, String... arguments) throws IOException {
    String classPath =
        String.join(
            File.pathSeparator,
            text(Setting.DRIVER),
            ChildJvm.locationOf(worker),
            ChildJvm.locationOf(NonRegisteringDriver.class));
    return new Child(list(Setting.JVM, " "), classPath, worker, arguments);
  }

  /** Starts a worker with the peers' libraries. */
  static Child peer(Class<?> worker, String... arguments) throws IOException {
    List<String> noLogging = List.of("-Djava.util.logging.config.file=/dev/null");
    return new Child(noLogging, System.getProperty("java.class.path"), worker, arguments);
  }

  private String login() {
    return "user=" + text(Setting.USER) + "&password=" + text(Setting.PASSWORD);
  }
}
