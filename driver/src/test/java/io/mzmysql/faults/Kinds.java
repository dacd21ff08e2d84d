package io.mzmysql.faults;

import io.mzmysql.testkit.ServerKind;
import java.util.List;

/** The kinds of server that a test of faults runs on: all, or the one that -Dmysql.kind names. */
public final class Kinds {
  /** For {@code @MethodSource}. */
  public static final String WITH_BINLOG = "io.mzmysql.faults.Kinds#withBinlog";

  private Kinds() {}

  static List<ServerKind> withBinlog() {
    return System.getProperty("mysql.kind") == null
        ? List.of(ServerKind.GTID, ServerKind.FILE_OFFSET, ServerKind.MARIADB)
        : List.of(ServerKind.chosen());
  }
}
