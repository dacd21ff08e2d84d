package io.mzmysql.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A table of how fast each contender takes in the same rows. */
final class Throughput {
  private final long rows;
  private double debeziumSeconds = Double.NaN;

  Throughput(String title, long rows) {
    this.rows = rows;
    Report.table(title, "Contender", "Seconds", "Rows/s", "Against Debezium");
  }

  void debezium(Child child) throws IOException {
    try (child) {
      debeziumSeconds = child.next().checked(rows, "Debezium").seconds();
      add("Debezium embedded, discarding events", debeziumSeconds);
      add("The same, without its start-up", child.next().seconds());
    }
  }

  void limit(Child child, long expectedAnswer) throws IOException {
    try (child) {
      add(
          "Limit: only reading the bytes",
          child.next().checked(expectedAnswer, "The limit").seconds());
    }
  }

  /** Makes the folder that a mirror starts from. */
  interface DataDir {
    Path prepare() throws IOException;
  }

  /**
   * Times a mirror from the request for a connection until it is queryable and up to date. A run is
   * short enough for the JIT's luck to show, so the median of several fresh JVMs counts.
   */
  void mirror(Sysbench workload, Tls tls, DataDir dataDir) throws IOException, SQLException {
    List<Double> whole = new ArrayList<>();
    List<Double> connected = new ArrayList<>();
    for (int round = workload.bench().number(Setting.ROUNDS); round > 0; round--) {
      try (Child child =
          workload.bench().openMirror(workload.database(), tls, "dataDir=" + dataDir.prepare())) {
        double connecting = child.next().seconds();
        double syncing = child.sync().seconds();
        whole.add(connecting + syncing);
        connected.add(syncing);
        if (round == 1) {
          workload.check(child);
        }
        child
            .ask(
                "query",
                "SELECT table_name FROM mz_internal.mz_table_statuses WHERE reloads > 0",
                0)
            .checked(0, "The list of reloaded tables");
      }
    }
    add("mzmysql, with its start-up", Report.median(whole));
    add("The same, from the open connection", Report.median(connected));
  }

  private void add(String contender, double seconds) {
    Report.row(contender, seconds, rows / seconds, Report.ratio(debeziumSeconds / seconds));
  }
}
