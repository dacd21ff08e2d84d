package io.mzmysql.jdbc.passthrough;

import io.mzmysql.replication.lexer.Quote;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the two sessions alike. JDBC's transaction settings reach MySQL only before a forwarded
 * statement, so a transaction that only reads costs no round trip. All else is set on MySQL and
 * copied back.
 */
final class SessionSync {
  private record Modes(boolean autoCommit, boolean readOnly, int isolation) {
    static Modes of(Connection mirror) throws SQLException {
      return new Modes(
          mirror.getAutoCommit(), mirror.isReadOnly(), mirror.getTransactionIsolation());
    }
  }

  private final Connection mirror;

  /** The variables whose values on MySQL the mirror cannot take. */
  private final Set<String> unfollowed = new LinkedHashSet<>();

  private Modes onMysql;
  private boolean modesSet;
  private boolean wroteUnlogged;

  SessionSync(Connection mirror) throws SQLException {
    this.mirror = mirror;
    onMysql = Modes.of(mirror);
  }

  /** The application has called a setter of the mirror's connection. */
  void modeSet() {
    modesSet = true;
  }

  void toMysql(Connection mysql) throws SQLException {
    if (!modesSet) {
      return;
    }
    Modes wanted = Modes.of(mirror);
    if (wanted.autoCommit != onMysql.autoCommit) {
      mysql.setAutoCommit(wanted.autoCommit);
    }
    if (wanted.readOnly != onMysql.readOnly) {
      mysql.setReadOnly(wanted.readOnly);
    }
    if (wanted.isolation != onMysql.isolation) {
      mysql.setTransactionIsolation(wanted.isolation);
    }
    onMysql = wanted;
    modesSet = false;
  }

  /** Copies what a forwarded statement has changed. */
  void fromMysql(MysqlSide mysql, Route route) throws SQLException {
    Map<String, String> changes = mysql.report().takeChanges();
    if (changes.isEmpty()) {
      return;
    }
    for (Map.Entry<String, String> change : changes.entrySet()) {
      // Connector/J sets that one itself, for a statement's maxRows.
      if (route == Route.SESSION || !change.getKey().equals("sql_select_limit")) {
        follow(change.getKey(), change.getValue());
      }
    }
    if (changes.containsKey("character_set_connection")) {
      // MySQL does not report the collation that SET NAMES gives.
      follow("collation_connection", mysql.variable("collation_connection"));
    }
    wroteUnlogged |= "OFF".equals(changes.get("sql_log_bin"));
    onMysql = Modes.of(mirror);
  }

  /** Why the mirror's answers could differ from those of MySQL's session; null if they cannot. */
  @Nullable String difference() {
    if (wroteUnlogged) {
      return "the connection has turned sql_log_bin off";
    }
    return unfollowed.isEmpty()
        ? null
        : "the mirror cannot follow the session's " + String.join(", ", unfollowed);
  }

  private void follow(String name, String value) throws SQLException {
    boolean database = name.equals(SessionReport.DATABASE);
    try {
      if (database) {
        mirror.setCatalog(value);
      } else {
        assign(name, value);
      }
      unfollowed.remove(name);
    } catch (SQLException refused) {
      unfollowed.add(name);
      if (database) {
        // The mirror's own statements must not go on reading the database that was left.
        mirror.setCatalog("mz_internal");
      }
    }
  }

  private void assign(String name, String value) throws SQLException {
    try (PreparedStatement set = mirror.prepareStatement("SET " + Quote.name(name) + " = ?")) {
      set.setString(1, value.isEmpty() && name.equals("character_set_results") ? null : value);
      set.execute();
    }
  }
}
