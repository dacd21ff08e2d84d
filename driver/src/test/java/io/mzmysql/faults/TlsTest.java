package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Endpoint;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.SelfSigned;
import io.mzmysql.testkit.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsTest {
  @TempDir static Path folder;
  private static SelfSigned serverKey;
  private static SelfSigned clientKey;
  private static MySqlServer server;

  @BeforeAll
  static void startServer() throws Exception {
    serverKey = SelfSigned.create(folder, "server");
    clientKey = SelfSigned.create(folder, "client");
    server =
        MySqlServer.start(
            "--ssl-ca=" + clientKey.certificate(),
            "--ssl-cert=" + serverKey.certificate(),
            "--ssl-key=" + serverKey.key());
    server.run(
        "CREATE DATABASE shop",
        "CREATE TABLE shop.t (id INT PRIMARY KEY AUTO_INCREMENT)",
        "CREATE USER certified IDENTIFIED BY 'pw' REQUIRE X509",
        "GRANT SELECT, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO certified");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({
    "DISABLED, TCP/IP",
    "PREFERRED, SSL/TLS",
    "REQUIRED, SSL/TLS",
    "VERIFY_CA, SSL/TLS",
    "VERIFY_IDENTITY, SSL/TLS"
  })
  void everyModeHoldsOnTheBinlogConnection(String mode, String transport) throws Exception {
    Path bundle = folder.resolve("bundle.pem");
    Files.writeString(
        bundle,
        Files.readString(clientKey.certificate())
            + "# comment\r\n"
            + Files.readString(serverKey.certificate()));
    try (Mirror mirror = server.openMirror("shop", "sslMode=" + mode, "sslCa=" + bundle);
        Session admin = server.connect("shop")) {
      assertStreams(mirror);
      assertThat(
              admin.value(
                  "SELECT connection_type FROM performance_schema.threads"
                      + " WHERE processlist_command LIKE 'Binlog Dump%' ORDER BY thread_id DESC LIMIT 1"))
          .isEqualTo(transport);
    }
  }

  @Test
  void aDeclaredConnectionTakesPemText() throws Exception {
    String connection =
        "CREATE CONNECTION c TO MYSQL (HOST '%s', PORT %d, USER 'certified', PASSWORD 'pw', SSL MODE 'verify_ca',"
                .formatted(server.host(), server.port())
            + " SSL CERTIFICATE '%s', SSL KEY SECRET k, SSL CERTIFICATE AUTHORITY '"
                .formatted(Files.readString(clientKey.certificate()));
    try (Mirror mirror = Mirror.open("jdbc:mzmysql:?linger=0s&user=tls")) {
      mirror.run("CREATE SECRET k AS '" + Files.readString(clientKey.key()) + "'");
      String wrong = connection + Files.readString(clientKey.certificate()) + "')";
      assertThatThrownBy(() -> mirror.run(wrong)).hasMessageContaining("the server's CA");
      mirror.run(
          connection + Files.readString(serverKey.certificate()).indent(4) + "')",
          "CREATE SOURCE s FROM MYSQL CONNECTION c FOR SCHEMAS (shop)");
      assertStreams(mirror);
    }
  }

  @Test
  void wrongAuthorityIsRefused() {
    assertThatThrownBy(
            () ->
                server.openMirror("shop", "sslMode=VERIFY_CA", "sslCa=" + clientKey.certificate()))
        .hasMessageContaining("sslCa holds the server's CA");
  }

  @Test
  void wrongHostNameIsRefusedOnlyWhenIdentityIsVerified() throws SQLException {
    record Alias(String host, int port) implements Endpoint {}
    Endpoint alias = new Alias("localhost", server.port());
    String authority = "sslCa=" + serverKey.certificate();
    assertThatThrownBy(() -> alias.openMirror("shop", authority))
        .hasMessageContainingAll("localhost", "names this host");
    try (Mirror mirror = alias.openMirror("shop", authority, "sslMode=VERIFY_CA")) {
      assertStreams(mirror);
    }
  }

  @Test
  void clientCertificateComesFromPemOrAKeyStore() throws SQLException {
    assertThatThrownBy(() -> asCertified("sslMode=REQUIRED", "sslMode=REQUIRED"))
        .hasFieldOrPropertyWithValue("SQLState", "28000");
    for (Path key : List.of(clientKey.key(), clientKey.pkcs1Key())) {
      try (Mirror mirror = asCertified("sslCert=" + clientKey.certificate(), "sslKey=" + key)) {
        assertStreams(mirror);
      }
    }
    try (Mirror mirror =
        asCertified(
            "clientCertificateKeyStoreUrl=" + clientKey.store().toUri(),
            "clientCertificateKeyStorePassword=" + SelfSigned.STORE_PASSWORD)) {
      assertStreams(mirror);
    }
  }

  @Test
  void fileThatHoldsNoCertificateIsNamed() {
    assertThatThrownBy(() -> server.openMirror("shop", "sslCa=" + serverKey.key()))
        .hasMessageContaining("sslCa holds no certificate");
  }

  @Test
  void withoutTlsAColdLoginFailsRatherThanExposeThePassword() throws SQLException {
    server.run("CREATE USER cold IDENTIFIED BY 'pw'");
    assertThatThrownBy(
            () -> server.openMirror("shop", "user=cold", "password=pw", "sslMode=DISABLED"))
        .hasMessageContaining("allowPublicKeyRetrieval");
  }

  @Test
  @Tag("slow")
  void serverWithoutTlsIsRefusedByDefault() throws SQLException {
    try (MySqlServer plain = MySqlServer.start("--tls-version=")) {
      assertThatThrownBy(() -> plain.openMirror("")).hasMessageContaining("sslMode=DISABLED");
      try (Mirror mirror =
          plain.openMirror("", "sslMode=PREFERRED", "allowPublicKeyRetrieval=true")) {
        assertThat(mirror.sync().status()).isEqualTo("running");
      }
    }
  }

  private static Mirror asCertified(String certificate, String key) throws SQLException {
    return server.openMirror("shop", "user=certified", "password=pw", certificate, key);
  }

  private static void assertStreams(Mirror mirror) throws SQLException {
    mirror.sync();
    try (Session mysql = server.connect("shop")) {
      mysql.run("INSERT INTO t VALUES ()");
      mirror.assertSameTables(mysql);
    }
  }
}
