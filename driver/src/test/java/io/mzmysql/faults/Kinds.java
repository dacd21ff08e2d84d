package io.mzmysql.faults;

import io.mzmysql.testkit.ServerKind;
import java.util.List;

/** The kinds of server that a test of faults runs on: all, or the one that -Dmysql.kind names. */
public final class Kinds {
  /** For {@code @MethodSource}. */
  public static final String WITH_BINLOG = "io.mzmysql.faults.Kinds#withBinlog";

  public static final String ALL = "io.mzmysql.faults.Kinds#all";

  private Kinds() {}

  static List<ServerKind> withBinlog() {
    return unlessChosen(ServerKind.GTID, ServerKind.FILE_OFFSET, ServerKind.MARIADB);
  }

  static List<ServerKind> all() {
    return unlessChosen(ServerKind.values());
  }

  private static List<ServerKind> unlessChosen(ServerKind... kinds) {
    return System.getProperty("mysql.kind") == null ? List.of(kinds) : List.of(ServerKind.chosen());
  }
}
