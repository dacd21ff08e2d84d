package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.TableReader;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The first copy of the sysbench tables: its speed, and the room that it takes. */
final class CopyScenario {
  static final double MEGABYTE = 1 << 20;

  private CopyScenario() {}

  static void speed(Bench bench) throws IOException, SQLException {
    Sysbench workload = Sysbench.load(bench);
    for (Tls tls : bench.tlsModes()) {
      Throughput table =
          new Throughput(
              "First copy of %,d rows, %s".formatted(workload.rows(), tls), workload.rows());
      if (bench.timesPeers()) {
        Path folder = Folders.absent(bench.folder("debezium"));
        table.debezium(
            Debezium.start(workload, tls, folder, workload.rows(), "snapshot.mode=initial"));
        List<String> arguments = new ArrayList<>(Sysbench.TABLES);
        arguments.add(0, bench.mysqlUrl(workload.database(), tls));
        table.limit(
            Bench.peer(TableReader.class, arguments.toArray(String[]::new)), workload.rows());
      }
      table.mirror(workload, tls, () -> Folders.absent(bench.folder("mirror")));
    }
  }

  static void room(Bench bench) throws IOException, SQLException {
    String database = Sysbench.load(bench).database();
    Path dataDir = Folders.absent(bench.folder("mirror"));
    long heap;
    try (Child mirror = bench.openMirror(database, Tls.OFF, "dataDir=" + dataDir)) {
      mirror.next();
      mirror.sync();
      heap = mirror.ask("heap").answer();
    }
    double innodb = innodbMegabytes(bench, database);
    double files = Folders.bytes(dataDir) / MEGABYTE;
    Report.table("Room after the first copy", "What", "MB", "Against InnoDB");
    Report.row("InnoDB's files", innodb, Report.ratio(1));
    Report.row("mzmysql's files", files, Report.ratio(files / innodb));
    Report.row("mzmysql's heap in use", heap / MEGABYTE, "-");
  }

  static double innodbMegabytes(Bench bench, String database) throws SQLException {
    try (Session mysql = bench.connect(database)) {
      return mysql.number(
              "SELECT SUM(file_size) FROM information_schema.innodb_tablespaces WHERE name LIKE '%s/%%'"
                  .formatted(database))
          / MEGABYTE;
    }
  }
}
