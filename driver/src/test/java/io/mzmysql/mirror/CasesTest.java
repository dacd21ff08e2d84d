package io.mzmysql.mirror;

import io.mzmysql.testkit.MySqlServer;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("io.mzmysql.mirror.ReplicationCase#all")
  void mirrorEqualsMySql(ReplicationCase replicationCase) throws SQLException {
    replicationCase.play(MySqlServer.shared());
  }
}
