package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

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

  /** Times a mirror from the request for a connection until it is queryable and up to date. */
  void mirror(Sysbench workload, Tls tls, Path dataDir) throws IOException, SQLException {
    try (Child child =
        workload.bench().openMirror(workload.database(), tls, "dataDir=" + dataDir)) {
      Measurement connect = child.next();
      double seconds = connect.seconds() + child.sync().seconds();
      workload.check(child);
      child
          .ask("query", "SELECT table_name FROM mz_internal.mz_table_statuses WHERE reloads > 0", 0)
          .checked(0, "The list of reloaded tables");
      add("mzmysql, with its start-up", seconds);
    }
  }

  private void add(String contender, double seconds) {
    Report.row(contender, seconds, rows / seconds, Report.ratio(debeziumSeconds / seconds));
  }
}
