package io.mzmysql.testkit;

import java.util.List;
import java.util.Locale;

/** A kind of server, with the way in which a mirror gets its changes. */
public enum ServerKind {
  /** MySQL with GTIDs on. */
  GTID(List.of("--gtid-mode=ON", "--enforce-gtid-consistency=ON"), List.of()),

  /** MySQL with GTIDs off, which a mirror follows by file and offset. */
  FILE_OFFSET(List.of(), List.of()),

  /** MariaDB with a binlog of rows. */
  MARIADB(List.of("--log-bin=binlog", "--binlog-format=ROW", "--log-slave-updates"), List.of()),

  /** MySQL with no binlog, which a mirror polls. */
  POLL(List.of("--skip-log-bin"), List.of("capture=poll"));

  final List<String> flags;
  final List<String> mirrorOptions;

  ServerKind(List<String> flags, List<String> mirrorOptions) {
    this.flags = flags;
    this.mirrorOptions = mirrorOptions;
  }

  /** SQL that was written for MySQL, with this server's nearest collations for those it lacks. */
  public String adapt(String sql) {
    return this != MARIADB
        ? sql
        : sql.replace("_0900_bin", "_nopad_bin").replace("_0900_", "_uca1400_nopad_");
  }

  /** The kind that the system property {@code mysql.kind} names; by default {@link #GTID}. */
  public static ServerKind chosen() {
    return valueOf(System.getProperty("mysql.kind", "gtid").strip().toUpperCase(Locale.ROOT));
  }
}
