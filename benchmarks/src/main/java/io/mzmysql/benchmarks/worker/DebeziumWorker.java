package io.mzmysql.benchmarks.worker;

import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.DebeziumEngine.RecordCommitter;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.source.SourceRecord;

/** Runs Debezium's embedded engine with no conversion of events, and discards them. */
public final class DebeziumWorker {
  private final CompletableFuture<Long> end = new CompletableFuture<>();
  private final long wanted;
  private long received;
  private long firstEvent;

  private DebeziumWorker(long wanted) {
    this.wanted = wanted;
  }

  /**
   * Takes the number of events to wait for, then settings as {@code name=value}. Reports the time
   * from the engine's start, then the time from its first event.
   */
  public static void main(String[] args) throws IOException {
    Properties settings = new Properties();
    settings.load(new StringReader(String.join("\n", List.of(args).subList(1, args.length))));
    new DebeziumWorker(Long.parseLong(args[0])).run(settings);
  }

  private void run(Properties settings) throws IOException {
    long start = System.nanoTime();
    try (var engine =
        DebeziumEngine.create(Connect.class)
            .using(settings)
            .using(
                (ok, message, cause) -> end.completeExceptionally(new IOException(message, cause)))
            .notifying(this::discard)
            .build()) {
      new Thread(engine).start();
      long endNanos = end.join();
      new Measurement(endNanos - start, received).report();
      new Measurement(endNanos - firstEvent, received).report();
    }
  }

  private void discard(
      List<ChangeEvent<SourceRecord, SourceRecord>> batch,
      RecordCommitter<ChangeEvent<SourceRecord, SourceRecord>> committer)
      throws InterruptedException {
    if (batch.isEmpty()) {
      return;
    }
    if (received == 0) {
      firstEvent = System.nanoTime();
    }
    received += batch.size();
    committer.markProcessed(batch.get(batch.size() - 1));
    committer.markBatchFinished();
    if (received >= wanted) {
      end.complete(System.nanoTime());
    }
  }
}
