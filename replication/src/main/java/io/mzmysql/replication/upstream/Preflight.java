package io.mzmysql.replication.upstream;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.settings.Selection;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that the server and the account allow mirroring, and reports every fault at once. */
public final class Preflight {
  private static final int MISSING_PRIVILEGE = 1227;
  private static final int UNKNOWN_DATABASE = 1049;
  private static final List<String> GTID_MODES =
      List.of("OFF", "OFF_PERMISSIVE", "ON_PERMISSIVE", "ON");

  private final Connection connection;
  private final ServerFacts facts;
  private final Selection selection;
  private final List<String> faults = new ArrayList<>();

  private Preflight(Connection connection, ServerFacts facts, Selection selection) {
    this.connection = connection;
    this.facts = facts;
    this.selection = selection;
  }

  /** The check for a mirror that is being opened: it also needs its databases to be readable. */
  public static void checkAtStart(Connection connection, ServerFacts facts, Selection selection)
      throws SQLException {
    Preflight preflight = new Preflight(connection, facts, selection);
    preflight.faults.addAll(rowFormatFaults(facts));
    preflight.checkServer();
    preflight.checkSelectGrants();
    preflight.report();
    preflight.checkSomeDatabaseExists();
  }

  /** The check for a mirror that runs, and follows dropped databases and revoked grants. */
  public static void check(Connection connection, ServerFacts facts, Selection selection)
      throws SQLException {
    Preflight preflight = new Preflight(connection, facts, selection);
    preflight.checkServer();
    preflight.report();
  }

  private void checkServer() throws SQLException {
    boolean logs = facts.variable("log_bin").equals("ON");
    if (!logs) {
      faults.add("log_bin is OFF. Remove skip-log-bin from the server's options, and restart it.");
    }
    mismatch(facts, "enforce_gtid_consistency", "ON").forEach(faults::add);
    checkGtidMode();
    isGranted("REPLICATION SLAVE", "SHOW BINLOG EVENTS LIMIT 1");
    if (isGranted("REPLICATION CLIENT", Replica.statusQuery(facts))) {
      checkReplica();
      if (logs && !selection.equals(Selection.NOTHING)) {
        checkFilters();
      }
    }
  }

  /**
   * The wrong settings that a running mirror lives with, since any session can choose them anyway:
   * it stays exact, at the cost of lookups or new copies.
   */
  public static List<String> rowFormatFaults(ServerFacts facts) {
    return Stream.concat(
            mismatch(facts, "binlog_format", "ROW"), mismatch(facts, "binlog_row_image", "FULL"))
        .toList();
  }

  private static Stream<String> mismatch(ServerFacts facts, String variable, String wanted) {
    String found = facts.variable(variable);
    return found.equalsIgnoreCase(wanted)
        ? Stream.empty()
        : Stream.of(
            "%1$s is %2$s and must be %3$s. Run: SET PERSIST %1$s = '%3$s';"
                .formatted(variable, found, wanted));
  }

  /** MySQL changes gtid_mode only one step at a time. */
  private void checkGtidMode() {
    String found = facts.variable("gtid_mode");
    if (!found.equals("ON")) {
      String steps =
          GTID_MODES.stream()
              .skip(GTID_MODES.indexOf(found) + 1L)
              .map("SET PERSIST gtid_mode = '%s';"::formatted)
              .collect(Collectors.joining(" "));
      faults.add("gtid_mode is %s and must be ON. Run: %s".formatted(found, steps));
    }
  }

  /** Tries a statement that needs the privilege, so that roles count as MySQL counts them. */
  private boolean isGranted(String privilege, String probe) throws SQLException {
    try {
      Queries.execute(connection, probe);
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() != MISSING_PRIVILEGE) {
        throw e;
      }
      missingGrant(privilege, "*.*");
      return false;
    }
  }

  private void checkReplica() throws SQLException {
    String name =
        facts.variables().containsKey("log_replica_updates")
            ? "log_replica_updates"
            : "log_slave_updates";
    if (facts.variable(name).equals("OFF") && Replica.isConfigured(connection, facts)) {
      faults.add(
          ("%1$s is OFF on this replica, so its binlog lacks the source's changes."
                  + " Run: SET PERSIST_ONLY %1$s = ON; then restart it.")
              .formatted(name));
    }
  }

  private void checkFilters() throws SQLException {
    List<String> status = Positions.binlogStatus(connection);
    String only = status.get(2);
    String ignored = status.get(3);
    if (only.isEmpty() && ignored.isEmpty()) {
      return;
    }
    // MySQL looks at binlog-ignore-db only when there is no binlog-do-db.
    Selection listed = Selection.of((only.isEmpty() ? ignored : only).split(",", -1));
    Set<String> mirrored = new TreeSet<>(selection.databases());
    mirrored.addAll(existingDatabases());
    mirrored.removeIf(name -> listed.includesDatabase(name, ignoresCase()) != only.isEmpty());
    if (!mirrored.isEmpty()) {
      faults.add(
          ("%s is %s, which keeps %s out of the binlog. Change it in the server's options and"
                  + " restart it, or mirror other databases.")
              .formatted(
                  only.isEmpty() ? "binlog-ignore-db" : "binlog-do-db",
                  only.isEmpty() ? ignored : only,
                  String.join(", ", mirrored)));
    }
  }

  private void checkSelectGrants() throws SQLException {
    for (String database : new TreeSet<>(selection.databases())) {
      if (!Access.readsAnythingIn(connection, database)) {
        missingGrant("SELECT", Quote.name(database) + ".*");
      }
    }
  }

  private void checkSomeDatabaseExists() throws SQLException {
    if (!selection.databases().isEmpty() && existingDatabases().isEmpty()) {
      throw new SQLSyntaxErrorException(
          "Unknown database '%s'. Check its name and letter case in the URL."
              .formatted(String.join("', '", new TreeSet<>(selection.databases()))),
          "42000",
          UNKNOWN_DATABASE);
    }
  }

  private List<String> existingDatabases() throws SQLException {
    return Queries.rows(connection, "SHOW DATABASES").stream()
        .map(row -> row.get(0))
        .filter(name -> selection.includesDatabase(name, ignoresCase()))
        .toList();
  }

  private boolean ignoresCase() {
    return facts.lowerCaseTableNames() != 0;
  }

  private void missingGrant(String privilege, String object) {
    String account = facts.account();
    int at = account.lastIndexOf('@');
    faults.add(
        "%s lacks %s on %s. Run: GRANT %2$s ON %3$s TO %s@%s;"
            .formatted(
                account,
                privilege,
                object,
                Quote.name(account.substring(0, at)),
                Quote.name(account.substring(at + 1))));
  }

  private void report() throws SQLException {
    if (!faults.isEmpty()) {
      throw new SQLNonTransientException(
          "MySQL is not set up for mirroring. Mend this, then connect again:\n- "
              + String.join("\n- ", faults),
          "55000");
    }
  }
}
