package io.mzmysql.jdbc.passthrough;

import static com.mysql.cj.protocol.ServerSessionStateController.SESSION_TRACK_GTIDS;
import static com.mysql.cj.protocol.ServerSessionStateController.SESSION_TRACK_SCHEMA;
import static com.mysql.cj.protocol.ServerSessionStateController.SESSION_TRACK_SYSTEM_VARIABLES;
import static com.mysql.cj.protocol.ServerSessionStateController.SESSION_TRACK_TRANSACTION_CHARACTERISTICS;
import static com.mysql.cj.protocol.ServerSessionStateController.SESSION_TRACK_TRANSACTION_STATE;

import com.mysql.cj.protocol.ServerSessionStateController.ServerSessionStateChanges;
import com.mysql.cj.protocol.ServerSessionStateController.SessionStateChange;
import com.mysql.cj.protocol.ServerSessionStateController.SessionStateChangesListener;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What MySQL reports of its session with each answer. So no round trip is spent on it, and what a
 * routine does counts too.
 */
final class SessionReport implements SessionStateChangesListener {
  static final String REQUEST =
      """
      SET session_track_schema = ON, \
      session_track_transaction_info = CHARACTERISTICS, session_track_system_variables = '*'""";
  static final String AND_GTIDS = ", session_track_gtids = OWN_GTID";

  /** Stands for the current database among the changed variables. */
  static final String DATABASE = "current database";

  private static final String IDLE = "________";

  private final Consumer<String> onCommit;
  private final Map<String, String> changed = new LinkedHashMap<>();
  private boolean transactionOrLocks;
  private boolean characteristics;

  SessionReport(Consumer<String> onCommit) {
    this.onCommit = onCommit;
  }

  @Override
  public void handleSessionStateChanges(ServerSessionStateChanges changes) {
    for (SessionStateChange change : changes.getSessionStateChangesList()) {
      List<String> values = change.getValues();
      String first = values.get(0);
      switch (change.getType()) {
        case SESSION_TRACK_GTIDS -> onCommit.accept(first);
        case SESSION_TRACK_SCHEMA -> changed.put(DATABASE, first);
        case SESSION_TRACK_TRANSACTION_STATE -> transactionOrLocks = !first.equals(IDLE);
        case SESSION_TRACK_TRANSACTION_CHARACTERISTICS -> characteristics = !first.isEmpty();
        case SESSION_TRACK_SYSTEM_VARIABLES -> {
          if (!first.equals("statement_id")) {
            changed.put(first, values.get(1));
          }
        }
        default -> {}
      }
    }
  }

  /** Whether a transaction is open or announced by SET TRANSACTION, or tables are locked. */
  boolean isBusy() {
    return transactionOrLocks || characteristics;
  }

  /** The variables that have changed since the last call. */
  Map<String, String> takeChanges() {
    if (changed.isEmpty()) {
      return Map.of();
    }
    Map<String, String> taken = new LinkedHashMap<>(changed);
    changed.clear();
    return taken;
  }
}
