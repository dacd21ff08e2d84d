package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.BinlogReader;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Catching up on transactions that were committed while the contenders were stopped. */
final class BacklogScenario {
  private static final String STREAM_ONLY = "snapshot.mode=no_data";

  private final Bench bench;
  private final Sysbench workload;
  private final int transactions;

  /** Each contender's files from before the backlog. Runs work on copies. */
  private final Path before;

  private BacklogScenario(Bench bench) throws SQLException {
    this.bench = bench;
    workload = Sysbench.load(bench);
    transactions = bench.number(Setting.TRANSACTIONS);
    before = bench.folder("before-backlog");
  }

  static void run(Bench bench) throws IOException, SQLException {
    BacklogScenario scenario = new BacklogScenario(bench);
    if (!scenario.isPrepared()) {
      scenario.prepare();
    }
    for (Tls tls : bench.tlsModes()) {
      scenario.measure(tls);
    }
  }

  private boolean isPrepared() throws IOException, SQLException {
    Path stamp = before.resolve("stamp");
    return Files.exists(stamp) && Files.readString(stamp).equals(stamp());
  }

  private void prepare() throws IOException, SQLException {
    System.err.println("Writing the backlog");
    try (Session session = bench.connect("")) {
      session.run(
          "FLUSH BINARY LOGS"); // So that no contender waits while MySQL skips older events.
    }
    workload.write(1); // Debezium falls back to file positions while there is no GTID.
    Folders.absent(before);
    try (Child debezium =
        Debezium.start(
            workload,
            Tls.OFF,
            before.resolve("debezium"),
            2,
            STREAM_ONLY,
            "heartbeat.interval.ms=100")) {
      debezium.next();
      debezium.next();
    }
    try (Child mirror =
        bench.openMirror(workload.database(), Tls.OFF, "dataDir=" + before.resolve("mirror"))) {
      mirror.next();
      mirror.sync();
    }
    Files.writeString(before.resolve("gtids"), executedGtids());
    workload.write(transactions);
    Files.writeString(before.resolve("stamp"), stamp());
  }

  private void measure(Tls tls) throws IOException, SQLException {
    long changes = (long) transactions * Sysbench.CHANGES_PER_TRANSACTION;
    Throughput table =
        new Throughput("Backlog of %,d row changes, %s".formatted(changes, tls), changes);
    if (bench.timesPeers()) {
      table.debezium(Debezium.start(workload, tls, filesOf("debezium"), changes, STREAM_ONLY));
      table.limit(
          Bench.peer(
              BinlogReader.class,
              bench.server().host(),
              Integer.toString(bench.server().port()),
              bench.text(Setting.USER),
              bench.text(Setting.PASSWORD),
              tls.sslMode,
              Files.readString(before.resolve("gtids"))),
          transactions);
    }
    table.mirror(workload, tls, () -> filesOf("mirror"));
  }

  private Path filesOf(String contender) throws IOException {
    return Folders.copy(before.resolve(contender), bench.folder(contender));
  }

  /** A backlog serves again as long as the server has committed nothing since. */
  private String stamp() throws SQLException {
    return List.of(workload.database(), transactions, executedGtids()).toString();
  }

  private String executedGtids() throws SQLException {
    try (Session session = bench.connect("")) {
      return String.valueOf(session.value("SELECT @@global.gtid_executed"));
    }
  }
}
