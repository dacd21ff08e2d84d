package io.mzmysql.mirror;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import java.io.IOException;
import java.net.URISyntaxException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MariaDbCasesTest {
  static List<ReplicationCase> own() throws IOException, URISyntaxException {
    return ReplicationCase.in("/mariadb-cases");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("own")
  void mirrorFollowsWhatOnlyMariaDbHas(ReplicationCase replicationCase) throws SQLException {
    replicationCase.play(MySqlServer.shared(ServerKind.MARIADB));
  }

  @Tag("slow")
  @ParameterizedTest(name = "{0}")
  @MethodSource("io.mzmysql.mirror.ReplicationCase#all")
  void mirrorEqualsMariaDb(ReplicationCase replicationCase) throws SQLException {
    replicationCase.play(MySqlServer.shared(ServerKind.MARIADB));
  }
}
