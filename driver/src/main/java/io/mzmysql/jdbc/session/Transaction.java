package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.source.Source;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.store.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session's transaction. With no writes to undo, all that it holds is the state that it reads of
 * each source, or else the declarations that it is to make.
 */
public final class Transaction {
  private record Held(View<MirrorState> view, int accessVersion) {}

  private final List<String> savepoints = new ArrayList<>();
  private final Map<Source, Held> held = new HashMap<>();
  private final List<Editor.Change> staged = new ArrayList<>();
  private boolean autoCommit = true;
  private Isolation sessionIsolation = Isolation.REPEATABLE_READ;

  /** The level of the running transaction, or the one asked for the next. */
  private @Nullable Isolation isolation;

  private boolean active;
  private boolean hasRead;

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

  boolean isOpen() {
    return active || !autoCommit;
  }

  List<Editor.Change> staged() {
    return List.copyOf(staged);
  }

  void stage(Editor.Change change) {
    if (hasRead || !savepoints.isEmpty()) {
      throw mixed();
    }
    activate();
    staged.add(change);
  }

  /** Refuses a read or a savepoint among declarations. */
  void requireNothingStaged() {
    if (!staged.isEmpty()) {
      throw mixed();
    }
  }

  private static SqlError mixed() {
    return new SqlError(
        1105,
        "25000",
        "A transaction that declares secrets, connections, sources or tables can do nothing else. COMMIT first.");
  }

  /** Lets go of what was read, and forgets declarations that were not committed. */
  public void end() {
    active = false;
    isolation = null;
    savepoints.clear();
    hasRead = false;
    staged.clear();
    held.values().forEach(each -> each.view.close());
    held.clear();
  }

  /** The state that this transaction must read; null if a statement may read the newest. */
  @Nullable View<MirrorState> held(Source source) {
    Held first = held.get(source);
    if (first != null && source.accessVersion() != first.accessVersion) {
      throw new SqlError(
          1412,
          "HY000",
          "The account's access has changed since this transaction's first read. Please retry the transaction.");
    }
    return first == null ? null : first.view;
  }

  /** A statement has begun to read tables in a newly pinned state. */
  void reads(Source source, View<MirrorState> view) {
    if (autoCommit && !active) {
      isolation = null;
      return;
    }
    activate();
    hasRead = true;
    if (isolation != null && isolation.keepsState()) {
      held.put(source, new Held(view.share(), source.accessVersion()));
    }
  }

  public void setSavepoint(String name) {
    requireNothingStaged();
    if (isOpen()) {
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
