package io.mzmysql.replication.copy;

import io.mzmysql.replication.types.json.CopiedJson;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.sql.SQLException;
import java.util.Set;

/** Words a failed copy. MySQL's own text is kept only where it cannot quote a row or a key. */
public final class CopyErrors {
  /** Access denied to a database, a login, a table, a column; and tables that cannot be opened. */
  private static final Set<Integer> WITHOUT_DATA =
      Set.of(1044, 1045, 1142, 1143, 1194, 1195, 1812, 1814);

  private static final String RETRY =
      " The mirror will try again; excludeTables leaves the table out.";

  /** Lock wait timeout, deadlock, changed definition, killed query, too many connections. */
  private static final Set<Integer> PASSING = Set.of(1205, 1213, 1412, 1317, 1203, 1226);

  private CopyErrors() {}

  /** Whether the same statement may well work a moment later. */
  public static boolean mayPass(SQLException e) {
    return UpstreamErrors.isLost(e) || PASSING.contains(e.getErrorCode());
  }

  public static SQLException outOfMemory() {
    return new SQLException("a row does not fit in the heap; raise -Xmx.", "HY001");
  }

  public static String describe(Exception cause) {
    if (cause instanceof CopiedJson.TooLong) {
      return cause.getMessage() + RETRY;
    }
    if (!(cause instanceof SQLException e)) {
      return "its copy failed with " + cause.getClass().getSimpleName() + "." + RETRY;
    }
    if (e.getErrorCode() == 0 && !UpstreamErrors.isLost(e)) {
      return e.getMessage() + RETRY;
    }
    String detail = WITHOUT_DATA.contains(e.getErrorCode()) ? ": " + e.getMessage() : "";
    return "MySQL answered its copy with error %d (%s)%s.%s"
        .formatted(e.getErrorCode(), e.getSQLState(), detail, RETRY);
  }
}
