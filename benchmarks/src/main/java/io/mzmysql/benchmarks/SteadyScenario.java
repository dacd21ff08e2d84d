package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Pace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Read speed and file size over a long run of random updates, with default history. */
final class SteadyScenario {
  private static final int WRITES_PER_SECOND = 10;
  private static final int LOOKUPS = 200_000;

  private SteadyScenario() {}

  static void run(Bench bench) throws IOException, SQLException {
    Sysbench workload = Sysbench.load(bench);
    Path dataDir = Folders.absent(bench.folder("mirror"));
    int rate = bench.number(Setting.RATE);
    Report.table(
        "Random updates at %,d transactions/s".formatted(rate),
        "Minute",
        "Key lookup, us",
        "Table scan, ms",
        "Files, MB");
    try (Child mirror = bench.openMirror(workload.database(), Tls.ON, "dataDir=" + dataDir)) {
      mirror.next();
      for (int minute = 1; minute <= bench.number(Setting.MINUTES); minute++) {
        Pace pace = new Pace(WRITES_PER_SECOND);
        for (int step = 0; step < 60 * WRITES_PER_SECOND; step++) {
          pace.awaitTurn();
          workload.write(rate / WRITES_PER_SECOND);
        }
        mirror.sync();
        Object[] lookups = {
          "lookups", "SELECT c FROM sbtest1 WHERE id = ?", LOOKUPS, workload.rowsPerTable(), minute
        };
        mirror.ask(lookups);
        Report.row(
            minute,
            mirror.ask(lookups).seconds() * 1e6 / LOOKUPS,
            mirror.ask("repeat", "SELECT SUM(k) FROM sbtest1", 20, 1).seconds() * 1000 / 20,
            Folders.bytes(dataDir) / CopyScenario.MEGABYTE);
      }
      workload.check(mirror);
    }
    cleanUp(workload, dataDir);
  }

  private static void cleanUp(Sysbench workload, Path dataDir) throws IOException, SQLException {
    Bench bench = workload.bench();
    try (Child mirror =
        bench.openMirror(workload.database(), Tls.ON, "dataDir=" + dataDir, "retainHistory=0s")) {
      mirror.next();
      mirror.sync();
      for (String table : Sysbench.TABLES) {
        mirror.ask("execute", "OPTIMIZE TABLE " + table + " FINAL CLEANUP");
      }
      workload.check(mirror);
    }
    System.out.printf(
        "%nWith no history and after CLEANUP: %.0f MB, beside InnoDB's %.0f MB.%n",
        Folders.bytes(dataDir) / CopyScenario.MEGABYTE,
        CopyScenario.innodbMegabytes(bench, workload.database()));
  }
}
