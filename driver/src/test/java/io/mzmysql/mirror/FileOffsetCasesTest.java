package io.mzmysql.mirror;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class FileOffsetCasesTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("io.mzmysql.mirror.ReplicationCase#all")
  void mirrorEqualsAServerWithNoGtids(ReplicationCase replicationCase) throws SQLException {
    replicationCase.play(MySqlServer.shared(ServerKind.FILE_OFFSET));
  }
}
