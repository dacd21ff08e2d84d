package io.mzmysql.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Script;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each page's SQL examples in order, on a server that was set up by the manual's own. */
class SqlExamplesTest {
  private static final Path ROOT = Path.of(Files.isDirectory(Path.of("docs")) ? "." : "..");
  private static final Path SETUP = ROOT.resolve("docs/server-setup.md");
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```sql\\R(.*?)```");
  private static final String PASSWORD = "secret";

  private static MySqlServer server;

  @BeforeAll
  static void setUpServerAsTheManualSays() throws Exception {
    server = MySqlServer.start("--gtid-mode=OFF", "--enforce-gtid-consistency=OFF");
    try (Session admin = server.connect("")) {
      admin.run(statements(SETUP).toArray(String[]::new));
      admin.runScript(
          """
          CREATE DATABASE shop;
          USE shop;
          CREATE TABLE city (id INT PRIMARY KEY, name VARCHAR(40));
          CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(40), email VARCHAR(80));
          CREATE TABLE items (id INT PRIMARY KEY, name VARCHAR(40));
          CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT, status VARCHAR(10));
          INSERT INTO customers VALUES (1, 'Ada', 'ada@example.com');
          INSERT INTO orders VALUES (7, 1, 'new');
          """);
    }
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>();
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted()).toList()) {
        if (!page.equals(SETUP) && page.toString().endsWith(".md") && !statements(page).isEmpty()) {
          pages.add(page);
        }
      }
    }
    assertThat(pages).isNotEmpty();
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyExampleRuns(Path page) throws Exception {
    try (Mirror mirror =
        page.endsWith("sources.md")
            ? Mirror.open("jdbc:mzmysql:?linger=0s&user=docs")
            : server.openMirror("shop", "user=mirror", "password=" + PASSWORD)) {
      mirror.sync();
      for (String sql : statements(page)) {
        assertThatCode(() -> run(mirror, sql)).as(sql).doesNotThrowAnyException();
      }
    }
  }

  /** Reads a result to its end, unless it is a subscription's, which may have none. */
  private static void run(Mirror mirror, String sql) throws SQLException {
    try (Statement statement = mirror.connection().createStatement()) {
      if (statement.execute(sql) && !sql.startsWith("SUBSCRIBE")) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          rows.getString(1);
        }
      }
    }
  }

  private static List<String> statements(Path page) throws IOException {
    return EXAMPLE
        .matcher(Files.readString(page))
        .results()
        .flatMap(example -> Script.split(example.group(1).replaceAll("; +-- .*", ";")).stream())
        .map(SqlExamplesTest::forOurServer)
        .toList();
  }

  private static String forOurServer(String sql) {
    return sql.replace("db.example.com", server.host())
        .replace("3306", Integer.toString(server.port()))
        .replace("'...'", "'" + PASSWORD + "'");
  }
}
