package io.mzmysql.replication.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerVersionTest {
  @ParameterizedTest
  @CsvSource({
    "8.4.2, false, 80402",
    "8.0.31-google, false, 80031",
    "8.0.39-azure, false, 80039",
    "8.0.36-28, false, 80036",
    "8.0.mysql_aurora.3.04.0, false, 80023",
    "5.5.5-10.11.18-MariaDB-0+deb12u1-log, true, 101118",
    "11.4.5-MariaDB-ubu2404, true, 110405"
  })
  void supportedServersAreRecognised(String text, boolean isMariaDb, int number)
      throws SQLException {
    ServerVersion version = ServerVersion.parse(text);
    version.requireSupported();
    assertThat(version).isEqualTo(new ServerVersion(isMariaDb, number));
  }

  @ParameterizedTest
  @CsvSource({
    "5.7.44-log, MySQL 5.7",
    "5.7.mysql_aurora.2.11.2, MySQL 5.7",
    "5.5.5-10.6.16-MariaDB, MariaDB 10.6",
    "5.5.5-log, MySQL 5.5"
  })
  void serverThatIsTooOldIsRefusedByName(String text, String name) {
    assertThatThrownBy(ServerVersion.parse(text)::requireSupported)
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContainingAll("is " + name + ".", "MySQL 8.0", "MariaDB 10.11");
  }
}
