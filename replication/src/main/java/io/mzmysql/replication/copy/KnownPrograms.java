package io.mzmysql.replication.copy;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.StoredPrograms;
import org.jspecify.annotations.Nullable;

/**
 * The stored programs at the stream's position, if they are known. Like a definition, a reading
 * counts once the stream has passed it with no DDL that may add to it. Guarded by the writer.
 */
public final class KnownPrograms {
  private @Nullable StoredPrograms current;
  private boolean reading;
  private boolean outdated;

  KnownPrograms() {}

  /** It may still have programs that were dropped. */
  public @Nullable StoredPrograms current() {
    return current;
  }

  /** Says that a trigger, routine or view may have been added or changed. */
  public void forget() {
    current = null;
    outdated = true;
  }

  /** A table takes its triggers along. */
  public void onRename(TableName from) {
    if (current == null || current.concerns(from)) {
      forget();
    }
  }

  boolean needsReading() {
    return current == null && !reading;
  }

  void startReading() {
    reading = true;
    outdated = false;
  }

  /** Runs once the stream has passed the reading. */
  void accept(StoredPrograms read) {
    reading = false;
    current = outdated ? null : read;
  }
}
