package io.mzmysql.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.SocketTimeoutException;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TcpProxyTest {
  @AutoClose private final TcpProxy proxy = new TcpProxy(MySqlServer.shared());

  @Test
  void cutInMidResultBreaksOnlyOpenConnections() throws SQLException {
    try (Session session = proxy.connect("")) {
      proxy.cutAfter(1000);
      assertThatThrownBy(() -> session.value("SELECT REPEAT('x', 100000)"))
          .isInstanceOf(SQLException.class);
    }
    assertServed();
  }

  @Test
  void frozenLinkIsSilentUntilRestored() throws SQLException {
    proxy.freeze();
    assertThatThrownBy(() -> proxy.connect("", "socketTimeout=100", "connectTimeout=100"))
        .hasRootCauseInstanceOf(SocketTimeoutException.class);
    proxy.restore();
    assertServed();
  }

  @Test
  void refusingLinkAdmitsNobodyUntilRestored() throws SQLException {
    proxy.refuse();
    assertThatThrownBy(() -> proxy.connect("")).isInstanceOf(SQLException.class);
    proxy.restore();
    assertServed();
  }

  private void assertServed() throws SQLException {
    try (Session session = proxy.connect("")) {
      assertThat(session.number("SELECT 1")).isOne();
    }
  }
}
