package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.CopyErrors;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableStatus;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fails a table that cannot be read, so that the others go on, and tries it again later. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
  private static final int ATTEMPTS = 4;
  private static final Duration PAUSE = Duration.ofSeconds(30);

  private final Writer writer;
  private final Draft draft;
  private final Layouts layouts;
  private final Map<TableName, Integer> faults = new HashMap<>();
  private final Map<TableName, Long> failedNanos = new HashMap<>();

  Failures(Writer writer, Layouts layouts) {
    this.writer = writer;
    this.layouts = layouts;
    draft = writer.draft();
  }

  /** Counts a fault in reading a table, and fails the table if there have been several in a row. */
  void count(TableName name, Exception fault) {
    MirroredTable table = draft.table(name);
    if (table != null && faults.merge(name, 1, Integer::sum) >= ATTEMPTS) {
      writer.run(() -> fail(table, fault));
    }
  }

  /** The table was read after all. */
  void forget(TableName name) {
    faults.remove(name);
  }

  /** A poll has read every table that runs. */
  void forgetRunning() {
    faults.keySet().removeIf(name -> !isCopying(draft.table(name)));
  }

  private static boolean isCopying(@Nullable MirroredTable table) {
    return table != null && table.isCopying();
  }

  /** Fails a table whose definition could not be read. Runs as the writer. */
  void undescribed(MirroredTable table, SQLException cause) {
    if ("0A000".equals(cause.getSQLState())) {
      draft.put(layouts.refused(table, String.valueOf(cause.getMessage())));
    } else {
      fail(table, cause);
    }
  }

  private void fail(MirroredTable table, Exception cause) {
    MirroredTable failed = table.failed(CopyErrors.describe(cause));
    LOG.warn("Cannot poll {}: {}", table.name(), failed.error());
    draft.put(failed);
    faults.remove(table.name());
    failedNanos.put(table.name(), System.nanoTime());
  }

  void retryThoseDue() {
    for (TableName name : List.copyOf(failedNanos.keySet())) {
      if (System.nanoTime() - failedNanos.getOrDefault(name, 0L) > PAUSE.toNanos()) {
        failedNanos.remove(name);
        MirroredTable table = draft.table(name);
        if (table != null && table.status() == TableStatus.FAILED) {
          writer.run(() -> draft.restart(table, "it could not be read"));
        }
      }
    }
  }
}
