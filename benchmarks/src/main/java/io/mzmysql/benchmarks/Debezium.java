package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.DebeziumWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts Debezium on the sysbench tables, tuned for throughput. */
final class Debezium {
  private static final String SETTINGS =
      """
      name=bench
      topic.prefix=bench
      connector.class=io.debezium.connector.mysql.MySqlConnector
      database.server.id=54321
      database.allowPublicKeyRetrieval=true
      schema.history.internal=io.debezium.storage.file.history.FileSchemaHistory
      schema.history.internal.store.only.captured.databases.ddl=true
      include.schema.changes=false
      tombstones.on.delete=false
      extended.headers.enabled=false
      snapshot.locking.mode=none
      snapshot.max.threads=4
      max.batch.size=8192
      max.queue.size=65536
      poll.interval.ms=5
      """;

  private Debezium() {}

  /** Starts a worker that waits for so many events and keeps its position in the folder. */
  static Child start(Sysbench workload, Tls tls, Path folder, long events, String... settings)
      throws IOException {
    Bench bench = workload.bench();
    Files.createDirectories(folder);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                Long.toString(events),
                SETTINGS,
                "database.hostname=" + bench.server().host(),
                "database.port=" + bench.server().port(),
                "database.user=" + bench.text(Setting.USER),
                "database.password=" + bench.text(Setting.PASSWORD),
                "database.ssl.mode=" + tls.sslMode,
                "database.include.list=" + workload.database(),
                "offset.storage.file.filename=" + folder.resolve("offsets"),
                "schema.history.internal.file.filename=" + folder.resolve("schemas")));
    arguments.addAll(List.of(settings));
    return Bench.peer(DebeziumWorker.class, arguments.toArray(String[]::new));
  }
}
