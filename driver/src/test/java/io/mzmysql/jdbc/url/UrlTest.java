package io.mzmysql.jdbc.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mysql.cj.conf.PropertyKey;
import io.mzmysql.jdbc.MzDriver;
import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.SslMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These tests only parse: none opens a connection. */
class UrlTest {
  private static final String BASE = "jdbc:mzmysql://ann@db/shop?";

  private static SourceSettings settings(String text, Properties properties) throws SQLException {
    MzUrl url = MzUrl.parse(text);
    return SourceOptions.settings(url, OptionValues.of(url, properties));
  }

  private static SourceSettings settings(String text) throws SQLException {
    return settings(text, new Properties());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//",
        "mysql://",
        "mysql2://",
        "mariadb://",
        "jdbc:mysql://",
        "JDBC:MariaDB://",
        "mysql+pymysql://",
        " mysql://",
        "jdbc:mysql:loadbalance://"
      })
  void aPastedUrlMeansTheSame(String scheme) throws SQLException {
    SourceSettings settings =
        settings(" jdbc:mzmysql:" + scheme + "ann:p%40ss+w:rd@DB:3307,[::1]/my%20shop\r\n");
    assertThat(settings.upstream().hosts())
        .containsExactly(new Endpoint("db", 3307), new Endpoint("::1", 3306));
    assertThat(settings.upstream().user()).isEqualTo("ann");
    assertThat(settings.upstream().password().value()).isEqualTo("p@ss+w:rd");
    assertThat(settings.mirror().selection().databases()).containsExactly("my shop");
  }

  @Test
  void connectorJsKeyedHostsAreRead() throws SQLException {
    assertThat(
            MzUrl.parse("jdbc:mzmysql://address=(host=a)(port=1),(host=b,port=2),(host=c)/")
                .hosts())
        .containsExactly(new Endpoint("a", 1), new Endpoint("b", 2), new Endpoint("c", 3306));
  }

  @Test
  void namesAndValuesIgnoreCaseUnderscoresAndHyphens() throws SQLException {
    SourceSettings settings =
        settings(
            BASE
                + "allows_query_when_mysql_lost=TRUE& ssl-mode = verify-ca &Consistency=Strong&LINGER=2 M&memory_limit=64MiB&retainHistory=Forever&");
    assertThat(settings.read().allowsQueryWhenMysqlLost()).isTrue();
    assertThat(settings.read().strong()).isTrue();
    assertThat(settings.upstream().tls().mode()).isEqualTo(SslMode.VERIFY_CA);
    assertThat(settings.linger()).isEqualTo(Duration.ofMinutes(2));
    assertThat(settings.mirror().memoryLimit()).isEqualTo(64L << 20);
    assertThat(settings.mirror().retainHistory()).isNull();
  }

  @Test
  void propertiesWinOverTheQueryUnlessTheyAreBlank() throws SQLException {
    var properties = new Properties();
    properties.put("user", "bob");
    properties.put("password", "");
    properties.put("maxFlushDataTime", 5);
    SourceSettings settings = settings("jdbc:mzmysql://db?user=ann&password=secret", properties);
    assertThat(settings.upstream().user()).isEqualTo("bob");
    assertThat(settings.upstream().password().value()).isEqualTo("secret");
    assertThat(settings.mirror().maxFlushDataTime()).isEqualTo(Duration.ofMillis(5));
  }

  @ParameterizedTest
  @CsvSource({
    "'',REQUIRED",
    "useSSL=false,DISABLED",
    "useSSL=true,REQUIRED",
    "requireSSL=false,PREFERRED",
    "verifyServerCertificate=true,VERIFY_CA",
    "useSSL=false&sslMode=REQUIRED,REQUIRED",
    "sslMode=verify-full,VERIFY_IDENTITY"
  })
  void tlsIsRequiredUnlessTheUrlSaysOtherwise(String options, SslMode mode) throws SQLException {
    assertThat(settings(BASE + options).upstream().tls().mode()).isEqualTo(mode);
  }

  @Test
  void aCaFileTurnsOnIdentityChecks(@TempDir Path folder) throws Exception {
    Path ca = Files.writeString(folder.resolve("ca.pem"), "certificates");
    var tls = settings(BASE + "sslCa=" + ca).upstream().tls();
    assertThat(tls.mode()).isEqualTo(SslMode.VERIFY_IDENTITY);
    assertThat(tls.ca()).isEqualTo("certificates");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%2B08:00", "+08:00", "GMT%2B8", "GMT+8", "%2B8:00"})
  void anOffsetIsReadWithOrWithoutEscaping(String zone) throws SQLException {
    var options = OptionValues.of(MzUrl.parse(BASE + "serverTimezone=" + zone), new Properties());
    assertThat(options.get(Options.CONNECTION_TIME_ZONE).map(ZoneId::normalized))
        .contains(ZoneOffset.ofHours(8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          //ann@db/shop?includTables=a | nearest known one is includeTables
          //ann@db/shop?linger=30 | linger takes a time with its unit
          //ann@db/shop?sslMode=on | DISABLED, PREFERRED
          //ann@db/shop?memoryLimit=99999999999999999999GB | memoryLimit takes a size
          //ann@db/shop?linger=1s&linger=2s | linger is given twice
          //ann@db/shop?autoReconnect | autoReconnect has no value
          //ann@db/shop?sslCa=missing.pem | sslCa must name a readable
          //ann@db/shop?socketFactory=a.B | socketFactory is not supported: it loads a class
          //ann@db/shop?allowLoadLocalInfile=true | it reads local files
          //ann@db/shop?skip_error_count=1 | silently different
          //ann@db/shop?capture=poll&pollInterval=5 | pollInterval
          //ann@db/shop?MODE=MySQL;INIT=x | Unknown option MODE
          ///shop | names no host
          //ann@db:70000/shop | between 1 and 65535
          //db/shop | No user
          """)
  void aRefusalNamesTheCause(String rest, String message) {
    assertThatThrownBy(() -> settings("jdbc:mzmysql:" + rest))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//ann:hunter/hunter@db/shop",
        "//ann:hunter?hunter@db/shop",
        "//ann:hunter%zz@db/shop",
        "//ann:hunter@db:x/shop",
        "//ann:hunter/shop",
        "//db/shop?user=ann&password=x&hunter",
        "//db/shop?user=ann&linger=1s;password=hunter",
        "ann:hunter@db/shop"
      })
  void noErrorShowsPartOfAPassword(String rest) {
    assertThatThrownBy(() -> settings("jdbc:mzmysql:" + rest))
        .isInstanceOf(SQLException.class)
        .hasNoCause()
        .message()
        .doesNotContain("hunter");
  }

  @Test
  void theShownUrlHasNoPassword() throws SQLException {
    MzUrl url =
        MzUrl.parse(
            "jdbc:mzmysql://ann:hunter@db/shop?Pass_word=hunter&linger=1s&trustCertificateKeyStorePassword=hunter");
    assertThat(url).hasToString("jdbc:mzmysql://db:3306/shop?linger=1s");
  }

  @Test
  void everyOptionOfConnectorJIsKeptIgnoredOrRefusedOnce() {
    List<String> known =
        Stream.concat(
                Options.ALL.stream().flatMap(option -> option.names().stream()),
                ConnectorOptions.names().stream())
            .map(Syntax::fold)
            .toList();
    assertThat(known)
        .doesNotHaveDuplicates()
        .containsAll(
            Arrays.stream(PropertyKey.values())
                .map(PropertyKey::getKeyName)
                .filter(name -> !name.matches("xdevapi.*|protocol|path|type|address|priority"))
                .map(Syntax::fold)
                .toList());
  }

  @Test
  void propertyInfoAcceptsAnIncompleteUrlAndHidesThePassword() {
    assertThat(new MzDriver().getPropertyInfo("jdbc:mzmysql://{host}", null))
        .hasSameSizeAs(Options.ALL);
    assertThat(new MzDriver().getPropertyInfo(BASE + "linger=7s&password=hunter", null))
        .extracting(info -> info.value)
        .contains("7s", "ann")
        .doesNotContain("hunter");
  }

  @Test
  void theManualListsExactlyTheOptions() throws Exception {
    Path page = Path.of(Files.isDirectory(Path.of("docs")) ? "docs" : "../docs", "options.md");
    assertThat(
            Files.readAllLines(page).stream()
                .dropWhile(line -> !line.equals("## Options"))
                .takeWhile(line -> !line.startsWith("## Other"))
                .filter(line -> line.startsWith("| `")))
        .containsExactlyElementsOf(Options.ALL.stream().map(Option::docsRow).toList());
  }
}
