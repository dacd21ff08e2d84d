package io.mzmysql.replication.upstream;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What the driver needs to know of the server, also while it is lost.
 *
 * @param variables the global variables by lower-case name, without those that keep changing
 * @param account the account as {@code CURRENT_USER()} gives it
 * @param user the login as {@code USER()} gives it
 * @param systemZone the zone that the server calls {@code SYSTEM}
 */
public record ServerFacts(
    Map<String, String> variables, String account, String user, ZoneId systemZone) {
  private static final Set<String> CHANGING =
      Set.of(
          "gtid_executed",
          "gtid_owned",
          "gtid_purged",
          "gtid_binlog_pos",
          "gtid_binlog_state",
          "gtid_current_pos",
          "gtid_slave_pos");

  public ServerFacts {
    variables = Map.copyOf(variables);
  }

  public static ServerFacts read(Connection connection) throws SQLException {
    Map<String, String> variables = new HashMap<>();
    for (List<String> row : Queries.rows(connection, "SHOW GLOBAL VARIABLES")) {
      String name = row.get(0).toLowerCase(Locale.ROOT);
      if (!CHANGING.contains(name) && !name.equals("report_password")) {
        variables.put(name, row.get(1));
      }
    }
    addMySqlNames(variables);
    List<String> session = Queries.row(connection, "SELECT CURRENT_USER(), USER()");
    return new ServerFacts(
        variables, session.get(0), session.get(1), SystemZone.of(connection, variables));
  }

  /** A session needs these three, which MariaDB lacks or, before 11.1, calls otherwise. */
  private static void addMySqlNames(Map<String, String> variables) {
    variables.computeIfAbsent("transaction_isolation", name -> variables.get("tx_isolation"));
    variables.computeIfAbsent("transaction_read_only", name -> variables.get("tx_read_only"));
    variables.computeIfAbsent(
        "cte_max_recursion_depth", name -> variables.get("max_recursive_iterations"));
    variables.putIfAbsent("max_execution_time", "0");
  }

  /** A global variable's value; empty if the server has none of that name. */
  public String variable(String name) {
    return variables.getOrDefault(name, "");
  }

  public String version() {
    return variable("version");
  }

  /** The version as in a versioned comment: 80402 for 8.4.2. */
  public int versionNumber() {
    return ServerVersion.parse(version()).number();
  }

  public boolean isMariaDb() {
    return ServerVersion.isMariaDb(version());
  }

  /** The collation that naming a character set alone gives, unless a session chooses another. */
  public Collation defaultCollation(CharacterSet set) {
    // From 11.2, MariaDB lists its choices like utf8mb4=utf8mb4_uca1400_ai_ci.
    for (String choice : variable("character_set_collations").split(",", -1)) {
      if (choice.startsWith(set + "=")) {
        return meaningOf(Collation.named(choice.substring(choice.indexOf('=') + 1)).orElseThrow());
      }
    }
    return builtInCollation(set);
  }

  /** The same where MariaDB's {@code character_set_collations} makes no choice. */
  public Collation builtInCollation(CharacterSet set) {
    String chosen = isMariaDb() ? "utf8mb4_general_ci" : variable("default_collation_for_utf8mb4");
    return set == CharacterSet.UTF8MB4 && !chosen.isEmpty()
        ? Collation.named(chosen).orElseThrow()
        : set.defaultCollation();
  }

  /** What the name of a collation stands for on this server. */
  public Collation meaningOf(Collation named) {
    return isMariaDb() ? named.onMariaDb() : named;
  }

  /** See {@link ServerIdentity}. */
  public String serverUuid() {
    return ServerIdentity.of(variables);
  }

  public int lowerCaseTableNames() {
    return Integer.parseInt(variable("lower_case_table_names"));
  }
}
