package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.Jobs;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import java.util.HashMap;
import java.util.Map;

/** Fails a table that polls cannot read, so that the others go on. Runs as the writer. */
final class Failures {
  private static final int ATTEMPTS = 4;

  private final Draft draft;
  private final Jobs jobs;
  private final Map<TableName, Integer> faults = new HashMap<>();

  Failures(Draft draft, Jobs jobs) {
    this.draft = draft;
    this.jobs = jobs;
  }

  /** Counts a fault in reading a table, and fails the table if there have been several in a row. */
  void count(TableName name, Exception fault) {
    MirroredTable table = draft.table(name);
    if (table != null && faults.merge(name, 1, Integer::sum) >= ATTEMPTS) {
      faults.remove(name);
      jobs.fail(table, fault);
    }
  }

  /** A poll has read every table. */
  void forget() {
    faults.clear();
  }
}
