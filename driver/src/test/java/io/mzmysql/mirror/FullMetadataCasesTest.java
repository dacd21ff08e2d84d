package io.mzmysql.mirror;

import io.mzmysql.testkit.MySqlServer;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class FullMetadataCasesTest {
  @AutoClose private static MySqlServer server;

  @BeforeAll
  static void startServer() {
    server = MySqlServer.start("--binlog-row-metadata=FULL");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("io.mzmysql.mirror.ReplicationCase#all")
  void mirrorEqualsMySql(ReplicationCase replicationCase) throws SQLException {
    replicationCase.play(server);
  }
}
