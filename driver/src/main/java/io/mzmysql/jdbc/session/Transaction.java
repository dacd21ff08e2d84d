package io.mzmysql.jdbc.session;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.store.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A session's transaction. With no writes to undo, all that it holds is the state that it reads.
 */
public final class Transaction {
  private final List<String> savepoints = new ArrayList<>();
  private boolean autoCommit = true;
  private Isolation sessionIsolation = Isolation.REPEATABLE_READ;

  /** The level of the running transaction, or the one asked for the next. */
  private @Nullable Isolation isolation;

  private boolean active;
  private @Nullable View<MirrorState> held;
  private int heldAccessVersion;

  public boolean autoCommit() {
    return autoCommit;
  }

  public Isolation sessionIsolation() {
    return sessionIsolation;
  }

  void configure(boolean newAutoCommit, Isolation newIsolation) {
    if (newAutoCommit && !autoCommit) {
      end();
    }
    autoCommit = newAutoCommit;
    sessionIsolation = newIsolation;
  }

  /** SET TRANSACTION ISOLATION LEVEL, which holds for the next transaction only. */
  public Runnable checkNextIsolation(Isolation level) {
    if (active) {
      throw new SqlError(
          1568,
          "25001",
          "Transaction characteristics can't be changed while a transaction is in progress");
    }
    return () -> isolation = level;
  }

  /** Ends any running transaction and starts one. */
  public void begin() {
    if (active) {
      end();
    }
    activate();
  }

  private void activate() {
    active = true;
    if (isolation == null) {
      isolation = sessionIsolation;
    }
  }

  /** Commit and rollback are the same here. */
  public void end() {
    active = false;
    isolation = null;
    savepoints.clear();
    if (held != null) {
      held.close();
      held = null;
    }
  }

  /** The state that this transaction must read; null if a statement may read the newest. */
  @Nullable View<MirrorState> held(int accessVersion) {
    if (held != null && accessVersion != heldAccessVersion) {
      throw new SqlError(
          1412,
          "HY000",
          "The account's access has changed since this transaction's first read. Please retry the transaction.");
    }
    return held;
  }

  /** A statement has begun to read tables in a newly pinned state. */
  void reads(View<MirrorState> view, int accessVersion) {
    if (autoCommit && !active) {
      isolation = null;
      return;
    }
    activate();
    if (isolation != null && isolation.keepsState()) {
      held = view.share();
      heldAccessVersion = accessVersion;
    }
  }

  public void setSavepoint(String name) {
    if (active || !autoCommit) {
      savepoints.remove(folded(name));
      savepoints.add(folded(name));
    }
  }

  public void rollBackTo(String name) {
    savepoints.subList(indexOf(name) + 1, savepoints.size()).clear();
  }

  public void releaseSavepoint(String name) {
    savepoints.subList(indexOf(name), savepoints.size()).clear();
  }

  private int indexOf(String name) {
    int index = savepoints.indexOf(folded(name));
    if (index < 0) {
      throw new SqlError(1305, "42000", "SAVEPOINT %s does not exist".formatted(name));
    }
    return index;
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
