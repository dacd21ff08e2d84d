package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.Jobs;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives up a table that keeps ending attempts, so that the others go on. Runs as the writer. */
final class Failures {
  private static final int ATTEMPTS = 4;

  private final Draft draft;
  private final Jobs jobs;
  private final Map<TableName, Integer> setbacks = new HashMap<>();

  Failures(Draft draft, Jobs jobs) {
    this.draft = draft;
    this.jobs = jobs;
  }

  /**
   * Counts an attempt that a table ended.
   *
   * @param fault null if DDL is to blame
   */
  void count(TableName name, @Nullable Exception fault) {
    MirroredTable table = draft.table(name);
    if (table == null || setbacks.merge(name, 1, Integer::sum) < ATTEMPTS) {
      return;
    }
    setbacks.remove(name);
    if (fault == null) {
      draft.restart(table, Definitions.CEASELESS_DDL);
    } else {
      jobs.fail(table, fault);
    }
  }

  /** The tables that have ended an attempt since the last poll. */
  Set<TableName> tables() {
    return setbacks.keySet();
  }

  /** A poll has read every table. */
  void forget() {
    setbacks.clear();
  }
}
