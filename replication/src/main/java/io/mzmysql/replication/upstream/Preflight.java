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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks that the server and the account allow mirroring, and reports every fault at once. */
public final class Preflight {
  private static final int UNKNOWN_DATABASE = 1049;
  private static final String ON_A_MANAGED_SERVICE =
      "\nOn a managed service, make the settings in its parameters or flags. RDS has a binlog with"
          + " automated backups, Cloud SQL with point-in-time recovery, and Aurora only on the"
          + " writer, with binlog_format = ROW for the cluster.";
  private static final Pattern MARIADB_REPLICATION_GRANT =
      Pattern.compile(
          "GRANT ([A-Z_ ]+, )*(REPLICATION SLAVE|ALL PRIVILEGES)(, [A-Z_ ]+)* ON \\*\\.\\* ");

  private final Connection connection;
  private final ServerFacts facts;
  private final Selection selection;
  private final List<String> faults = new ArrayList<>();
  private boolean lacksBinlog;
  private boolean losesChanges;
  private boolean hasWrongFormat;

  private Preflight(Connection connection, ServerFacts facts, Selection selection) {
    this.connection = connection;
    this.facts = facts;
    this.selection = selection;
  }

  /** The check for a mirror that is being opened: it also needs its databases to be readable. */
  public static void checkAtStart(Connection connection, ServerFacts facts, Selection selection)
      throws SQLException {
    Preflight preflight = new Preflight(connection, facts, selection);
    preflight.hasWrongFormat = preflight.faults.addAll(rowFormatFaults(facts));
    preflight.checkServer();
    preflight.checkSelectGrants();
    preflight.report();
    preflight.checkSomeDatabaseExists();
  }

  /** The check for a mirror that polls, and so needs only its databases to be readable. */
  public static void checkReadable(Connection connection, ServerFacts facts, Selection selection)
      throws SQLException {
    Preflight preflight = new Preflight(connection, facts, selection);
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
      lacksBinlog = true;
      unlogged(
          facts.isMariaDb()
              ? "log_bin is OFF. Add log_bin to the server's options, and restart it."
              : "log_bin is OFF. Remove skip-log-bin from the server's options, and restart it.");
    }
    require("REPLICATION SLAVE", mayReadBinlog());
    boolean monitors = isAllowed(Replica.monitorProbe(facts));
    require(facts.isMariaDb() ? "BINLOG MONITOR" : "REPLICATION CLIENT", monitors);
    if (monitors) {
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
    String remedy =
        facts.isMariaDb()
            ? "Run: SET GLOBAL %1$s = '%3$s'; and put %1$s = %3$s in the server's options."
            : "Run: SET PERSIST %1$s = '%3$s';";
    return found.equalsIgnoreCase(wanted)
        ? Stream.empty()
        : Stream.of(
            ("%1$s is %2$s and must be %3$s. " + remedy).formatted(variable, found, wanted));
  }

  /** No statement of MariaDB's needs the privilege, but SHOW GRANTS lists the active role's too. */
  private boolean mayReadBinlog() throws SQLException {
    return facts.isMariaDb()
        ? Access.grants(connection).stream()
            .anyMatch(grant -> MARIADB_REPLICATION_GRANT.matcher(grant).lookingAt())
        : isAllowed("SHOW BINLOG EVENTS LIMIT 1");
  }

  /** Tries a statement that needs a privilege, so that roles count as the server counts them. */
  private boolean isAllowed(String probe) throws SQLException {
    try {
      Queries.execute(connection, probe);
      return true;
    } catch (SQLException e) {
      if (!UpstreamErrors.lacksPrivilege(e)) {
        throw e;
      }
      return false;
    }
  }

  private void require(String privilege, boolean granted) {
    if (!granted) {
      lacksBinlog = true;
      missingGrant(privilege, "*.*");
    }
  }

  private void checkReplica() throws SQLException {
    String name =
        facts.variables().containsKey("log_replica_updates")
            ? "log_replica_updates"
            : "log_slave_updates";
    if (facts.variable(name).equals("OFF") && Replica.isConfigured(connection, facts)) {
      String remedy =
          facts.isMariaDb()
              ? "Add %1$s to the server's options, and restart it."
              : "Run: SET PERSIST_ONLY %1$s = ON; then restart it.";
      unlogged(
          ("%1$s is OFF on this replica, so its binlog lacks the source's changes. " + remedy)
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
      unlogged(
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

  private void unlogged(String fault) {
    losesChanges = true;
    faults.add(fault);
  }

  private void report() throws SQLException {
    if (!faults.isEmpty()) {
      String message =
          "MySQL is not set up for mirroring. Mend this, then connect again:\n- "
              + String.join("\n- ", faults)
              + (losesChanges || hasWrongFormat ? ON_A_MANAGED_SERVICE : "")
              + (lacksBinlog ? "\nOr connect with capture=poll, which needs only SELECT." : "");
      throw losesChanges
          ? new UnloggedChangesException(message)
          : new SQLNonTransientException(message, "55000");
    }
  }
}
