package io.mzmysql.sources;

import static io.mzmysql.sources.Scripts.assertFails;
import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TcpProxy;
import io.mzmysql.testkit.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeclarationsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();
  private final String url = Scripts.url();
  private Mirror mirror;
  private String shop;

  @BeforeEach
  void createShop() throws SQLException {
    shop = db.name();
    db.run(
        "CREATE TABLE items (id INT PRIMARY KEY, name VARCHAR(20), cost INT)",
        "CREATE TABLE orders (id INT PRIMARY KEY, item INT, FOREIGN KEY (item) REFERENCES items (id) ON DELETE CASCADE)",
        "INSERT INTO items VALUES (1, 'pen', 3), (2, 'ink', 5)",
        "INSERT INTO orders VALUES (10, 1), (11, 2)");
    mirror = Scripts.connected(url, db.server());
  }

  @AfterEach
  void close() throws SQLException {
    mirror.close();
  }

  private void run(String... statements) throws SQLException {
    for (String statement : statements) {
      mirror.run(statement.replace("shop", shop));
    }
  }

  @Test
  void aMirrorWithNoSourceAnswersQueriesAndMetadata() throws SQLException {
    assertThat(mirror.sync().rows("SELECT DATABASE(), 7 / 2, @@autocommit"))
        .containsExactly(row("mz", "3.5000", 1));
    assertThat(mirror.column("SHOW DATABASES")).containsExactly("information_schema", "mz");
    assertThat(mirror.tables()).isEmpty();
    assertThat(mirror.rows("SELECT * FROM mz_internal.mz_source_statuses")).isEmpty();
    assertThat(mirror.column("SHOW CONNECTIONS")).containsExactly("c");
    assertThat(mirror.connection().isValid(1)).isTrue();
    assertFails(mirror, "SELECT * FROM items", "'mz.items' doesn't exist");
  }

  @Test
  void wholeSchemasFollowUpstreamDdl() throws SQLException {
    run("CREATE SOURCE s FROM MYSQL CONNECTION c FOR SCHEMAS (shop) EXPOSE PROGRESS AS p");
    mirror.assertSameTables(db.mysql());
    db.run(
        "ALTER TABLE items ADD size INT DEFAULT 4",
        "CREATE TABLE later (id INT PRIMARY KEY)",
        "INSERT INTO later VALUES (1)",
        "DELETE FROM items WHERE id = 1");
    mirror.assertSameTables(db.mysql());
    assertThat(mirror.rows("SELECT * FROM p"))
        .isNotEmpty()
        .isEqualTo(mirror.rows("SELECT * FROM s_progress"));
    assertThat(mirror.rows("SELECT id FROM orders WHERE _sign = -1")).containsExactly(row(10));
    try (ResultSet keys = mirror.connection().getMetaData().getImportedKeys("mz", null, "orders")) {
      assertThat(keys.next()).isTrue();
      assertThat(keys.getString("PKTABLE_CAT") + "." + keys.getString("PKTABLE_NAME"))
          .isEqualTo("mz.items");
    }
    run("DROP SOURCE later");
    assertThat(mirror.sync().tables()).containsExactly("items", "orders");
  }

  @Test
  void allTablesAreThoseThatTheAccountSees() throws SQLException {
    db.run(
        "CREATE USER " + shop + " IDENTIFIED BY 'p'",
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + shop,
        "GRANT SELECT ON items TO " + shop);
    try {
      run(
          "ALTER CONNECTION c SET (USER = 'shop'), SET (PASSWORD = 'p')",
          "CREATE SOURCE s FROM MYSQL CONNECTION c (EXCLUDE COLUMNS (shop.items.cost)) FOR ALL TABLES");
      assertThat(mirror.tables()).containsExactly("items");
      assertThat(mirror.rows("SELECT * FROM items")).containsExactly(row(1, "pen"), row(2, "ink"));
    } finally {
      db.run("DROP USER " + shop);
    }
  }

  @Test
  void subsourcesAreNamedAddedAndDroppedWhileOthersAreRead() throws SQLException {
    run("CREATE SOURCE s FROM MYSQL CONNECTION c FOR TABLES (shop.items AS goods)");
    try (Mirror reader = Mirror.open(url)) {
      reader.run("BEGIN");
      assertThat(reader.number("SELECT COUNT(*) FROM goods")).isEqualTo(2);
      db.run("INSERT INTO items VALUES (3, 'nib', 1)");
      run(
          "ALTER SOURCE s ADD SUBSOURCE shop.orders",
          "ALTER SOURCE s SET (TIMESTAMP INTERVAL = '500ms')");
      assertThat(mirror.number("SELECT SUM(cost) FROM goods JOIN orders ON item = goods.id"))
          .isEqualTo(8);
      assertThat(reader.number("SELECT COUNT(*) FROM goods")).isEqualTo(2);
      assertFails(reader, "SELECT * FROM orders", "retry transaction");
    }
    assertThat(mirror.reloadedTables()).isEmpty();
    run("DROP SOURCE goods");
    db.run("DELETE FROM items WHERE id = 1");
    assertThat(
            mirror
                .sync()
                .rows(
                    "SELECT source_name, table_schema, table_name FROM mz_internal.mz_table_statuses"))
        .containsExactly(row("s", "mz", "orders"));
    mirror.assertSameRows(db.mysql(), "SELECT * FROM orders");
  }

  @Test
  void readersSeeWholeTransactionsWhileTheirSourceIsChanged() throws Exception {
    db.run("CREATE TABLE other (id INT PRIMARY KEY, cost INT)", "INSERT INTO other VALUES (1, 0)");
    run(
        "CREATE SOURCE s FROM MYSQL CONNECTION c FOR TABLES (shop.items, shop.other)",
        "CALL mz_sync()");
    var done = new AtomicBoolean();
    var transfers =
        new FutureTask<Set<Long>>(
            () -> {
              Set<Long> totals = new HashSet<>();
              try (Mirror reader = Mirror.open(url)) {
                do {
                  db.run(
                      "BEGIN",
                      "UPDATE items SET cost = cost - 1 WHERE id = 1",
                      "UPDATE other SET cost = cost + 1",
                      "COMMIT");
                  totals.add(
                      reader.number("SELECT SUM(cost) + (SELECT cost FROM other) FROM items"));
                } while (!done.get());
              }
              return totals;
            });
    new Thread(transfers).start();
    try {
      for (int round = 0; round < 5; round++) {
        run(
            "CREATE TABLE t FROM SOURCE s (REFERENCE shop.orders) WITH (EXCLUDE COLUMNS (item))",
            "ALTER SOURCE s PAUSE",
            "ALTER SOURCE s RESUME");
        assertThat(mirror.rows("SELECT * FROM t")).containsExactly(row(10), row(11));
        run("DROP TABLE t");
      }
    } finally {
      done.set(true);
    }
    assertThat(transfers.get()).containsExactly(8L);
    mirror.assertSameRows(db.mysql(), "SELECT * FROM items, other");
  }

  @Test
  void aTransactionDeclaresAllOrNothing() throws SQLException {
    String items = "CREATE TABLE items FROM SOURCE s (REFERENCE shop.items)";
    run("CREATE SOURCE s FROM MYSQL CONNECTION c", "BEGIN", items);
    assertFails(mirror, "SELECT * FROM items", "COMMIT first");
    assertFails(mirror, "CREATE TABLE x FROM SOURCE s (REFERENCE " + shop + ".absent)", "absent");
    run("ROLLBACK");
    assertThat(mirror.tables()).isEmpty();
    try (Mirror other = Mirror.open(url)) {
      run("BEGIN", items, "CREATE TABLE orders FROM SOURCE s (REFERENCE shop.orders)");
      assertThat(other.tables()).isEmpty();
      run("COMMIT");
      other.assertSameTables(db.mysql());
    }
    mirror.connection().setAutoCommit(false);
    run("DROP TABLE orders");
    mirror.connection().setAutoCommit(true);
    assertThat(mirror.tables()).containsExactly("items");
  }

  @Test
  void aCommitThatFailsLeavesEverythingAsItWas() throws SQLException {
    run(
        "CREATE SOURCE s FROM MYSQL CONNECTION c",
        "CREATE TABLE items FROM SOURCE s (REFERENCE shop.items)",
        "BEGIN",
        "DROP TABLE items",
        "CREATE TABLE orders FROM SOURCE s (REFERENCE shop.orders)");
    db.run("DROP TABLE orders");
    assertFails(mirror, "COMMIT", "orders");
    mirror.assertSameTables(db.mysql());
  }

  @Test
  void twoTablesCannotHaveOneName() throws SQLException {
    run(
        "CREATE SOURCE s FROM MYSQL CONNECTION c FOR TABLES (shop.orders AS items, shop.orders AS later)");
    assertFails(
        mirror,
        "CREATE SOURCE t FROM MYSQL CONNECTION c FOR SCHEMAS (" + shop + ")",
        "'mz.items' already exists");
    assertThat(mirror.column("SHOW SOURCES")).containsExactly("s");
    run("DROP SOURCE items", "CREATE SOURCE t FROM MYSQL CONNECTION c FOR SCHEMAS (shop)");
    db.run("CREATE TABLE later (id INT)");
    assertFails(mirror.sync(), "SELECT * FROM later", "several upstream tables");
  }

  @Test
  void whatIsDependedOnIsDroppedOnlyWithCascade() throws SQLException {
    run(
        "CREATE SOURCE s FROM MYSQL CONNECTION c",
        "CREATE TABLE items FROM SOURCE s (REFERENCE shop.items)");
    for (String object : List.of("SECRET pw", "CONNECTION c", "SOURCE s")) {
      assertFails(mirror, "DROP " + object, "CASCADE");
    }
    assertFails(mirror, "INSERT INTO items VALUES (9, 'x', 1)", "read-only");
    run(
        "DROP SECRET pw CASCADE",
        "DROP SOURCE IF EXISTS s",
        "DROP TABLE IF EXISTS items",
        "DROP DATABASE IF EXISTS d");
    for (String objects : List.of("SECRETS", "CONNECTIONS", "SOURCES", "TABLES")) {
      assertThat(mirror.rows("SHOW " + objects)).isEmpty();
    }
  }

  @Test
  void aPausedSourceServesItsLastStateToConnectionsThatWereOpen() throws SQLException {
    run(
        "CREATE SOURCE s FROM MYSQL CONNECTION c FOR SCHEMAS (shop)",
        "CALL mz_sync()",
        "ALTER SOURCE s PAUSE");
    db.run("INSERT INTO items VALUES (3, 'nib', 1)");
    assertThat(mirror.status()).isEqualTo("paused");
    assertThat(mirror.number("SELECT COUNT(*) FROM items")).isEqualTo(2);
    assertThat(mirror.rows("SHOW WARNINGS").toString()).contains("paused");
    assertFails(mirror, "CALL mz_sync()", "RESUME");
    try (Mirror late = Mirror.open(url)) {
      assertFails(late, "SELECT * FROM items", "paused");
      assertThat(late.tables()).containsExactly("items", "orders");
      late.run("ALTER SOURCE s RESUME");
      assertThat(late.number("SELECT COUNT(*) FROM items")).isEqualTo(3);
    }
    assertThat(mirror.status()).isEqualTo("running");
  }

  @Test
  void aDeclaredSourcePolls() throws SQLException {
    try (Mirror polling =
        Scripts.connected(Scripts.url("capture=poll", "pollInterval=1h"), db.server())) {
      polling.run(
          "CREATE SOURCE s FROM MYSQL CONNECTION c",
          "CREATE TABLE items FROM SOURCE s (REFERENCE %s.items)".formatted(shop),
          "CALL mz_sync()");
      db.run("SET sql_log_bin = 0", "DELETE FROM items WHERE id = 1");
      polling.run("ALTER SOURCE s PAUSE");
      db.run("INSERT INTO items VALUES (3, 'nib', 1)");
      assertThat(polling.rows("SELECT id FROM items")).containsExactly(row(2));
      polling.run("ALTER SOURCE s RESUME");
      polling.assertSameRows(db.mysql(), "SELECT * FROM items");
    }
  }

  @Test
  void aSourceMovesWithItsConnection() throws SQLException {
    try (TcpProxy proxy = new TcpProxy(db.server())) {
      run(
          Scripts.connection("moved", proxy),
          "CREATE SOURCE s FROM MYSQL CONNECTION moved FOR SCHEMAS (shop)",
          "CALL mz_sync()");
      proxy.refuse();
      db.run("DELETE FROM orders");
      run("ALTER CONNECTION moved SET (PORT = " + db.server().port() + ")");
      mirror.assertSameTables(db.mysql());
      assertThat(mirror.reloadedTables()).isEmpty();
    }
  }

  @Test
  void aDatabaseEngineTakesTheOptionsOfAUrl() throws SQLException {
    run(
        "SET allow_experimental_database_materialize_mysql = 1",
        Scripts.engine("d ON CLUSTER x", db.server(), shop)
            + " SETTINGS allows_query_when_mysql_lost = true, include_tables = 'items', query_with_final = 0, max_wait_time_when_mysql_unavailable = -1");
    assertThat(mirror.rows("SHOW WARNINGS").toString()).contains("no cluster");
    run("USE d", "CALL mz_sync()");
    assertThat(mirror.tables()).containsExactly("items");
    db.run("UPDATE items SET cost = 4 WHERE id = 1");
    assertThat(mirror.sync().number("SELECT COUNT(*) FROM items")).isEqualTo(3);
    assertThat(mirror.number("SELECT COUNT(*) FROM d.items FINAL")).isEqualTo(2);
    assertFails(
        mirror, Scripts.engine("e", db.server(), shop) + " SETTINGS skip_error_count = 1", "skip");
    assertFails(
        mirror, Scripts.engine("e", db.server(), shop) + " SETTINGS data_dir = 'x'", "dataDir");
    assertFails(mirror, Scripts.engine("e", db.server(), "absent"), "absent");
    run("DROP DATABASE d");
    assertThat(mirror.column("SHOW DATABASES")).containsExactly("information_schema", "mz");
    assertThat(mirror.rows("SHOW SOURCES")).isEmpty();
  }

  @Test
  void declarationsJoinTheSourceOfAUrl() throws SQLException {
    Mirror own = db.mirror();
    own.run(
        Scripts.engine("d", db.server(), shop),
        "CREATE TABLE cheap FROM SOURCE mz_source (REFERENCE "
            + shop
            + ".items) WITH (EXCLUDE COLUMNS (cost))");
    assertThat(
            own.rows(
                "SELECT c.*, i.cost FROM cheap c JOIN d.items i USING (id) JOIN orders o ON o.item = c.id ORDER BY 1"))
        .containsExactly(row(1, "pen", 3), row(2, "ink", 5));
    assertThat(own.column("SHOW SOURCES")).containsExactly("mz_source", "d");
    assertFails(own, "DROP TABLE items", "read-only");
    assertFails(own, "DROP SOURCE mz_source", "URL");
    assertFails(db.openMirror("passthrough=true"), "CREATE SECRET x AS 'y'", "passthrough");
    own.run("DROP TABLE cheap", "DROP DATABASE d", "ALTER SOURCE mz_source PAUSE");
    assertThat(own.status()).isEqualTo("paused");
    own.run("ALTER SOURCE mz_source RESUME");
    db.assertSameTables();
  }

  @Test
  void onlyTheSameUrlAndLoginShareDeclarations() throws SQLException {
    try (Mirror same = Mirror.open(url);
        Mirror otherUrl = Mirror.open(url + "&waitTimeout=1m");
        Mirror otherLogin = Mirror.open(url + "&password=x")) {
      assertThat(same.column("SHOW SECRETS")).containsExactly("pw");
      assertThat(otherUrl.rows("SHOW SECRETS")).isEmpty();
      assertThat(otherLogin.rows("SHOW SECRETS")).isEmpty();
    }
  }

  @Test
  void aSecretMayBeAParameterOrBase64() throws SQLException {
    run("ALTER SECRET pw AS 'wrong'");
    assertFails(mirror, "VALIDATE CONNECTION c", "Access denied");
    try (PreparedStatement alter = mirror.connection().prepareStatement("ALTER SECRET pw AS ?")) {
      alter.setString(1, MySqlServer.PASSWORD);
      alter.execute();
    }
    run(
        "VALIDATE CONNECTION c",
        "ALTER SECRET pw AS decode('%s', 'base64')"
            .formatted(
                Base64.getEncoder()
                    .encodeToString(MySqlServer.PASSWORD.getBytes(StandardCharsets.UTF_8))),
        "VALIDATE CONNECTION c");
  }

  @Test
  void wrongStatementsNameTheCauseAndNoSecret() throws SQLException {
    Map<String, String> causes = new LinkedHashMap<>();
    causes.put("CREATE SECRET x '$'", "expected AS");
    causes.put("CREATE SECRET x AS '$", "column 20");
    causes.put("CREAT SECRET x AS '$'", "syntax");
    causes.put("CREATE SECRET PW AS '$'", "already exists");
    causes.put(
        "CREATE CONNECTION x TO MYSQL (HOST 'h', USER 'u', PASSWORD SECRET '$')", "unknown secret");
    causes.put("CREATE CONNECTION x TO MYSQL (HOST 'h' PASSWORD '$')", "syntax");
    causes.put("CREATE CONNECTION x TO MYSQL (USER 'u')", "needs HOST");
    causes.put(
        "CREATE CONNECTION x TO MYSQL (HOST 'h', PORT 0, USER 'u') WITH (VALIDATE = false)",
        "port");
    causes.put(
        "CREATE CONNECTION x TO MYSQL (HOST 'h', USER 'u', SSL MODE 'odd') WITH (VALIDATE = false)",
        "sslMode");
    causes.put("CREATE CONNECTION x TO MYSQL (SSH TUNNEL t)", "SSH");
    causes.put("CREATE CONNECTION x TO KAFKA (BROKER 'b')", "MYSQL");
    causes.put("CREATE SOURCE s FROM MYSQL CONNECTION x", "Unknown connection 'x'");
    causes.put("CREATE SOURCE s FROM MYSQL CONNECTION c FOR TABLES (items)", "database.table");
    causes.put("CREATE TABLE t FROM SOURCE s (REFERENCE a.t)", "Unknown source 's'");
    causes.put("CREATE DATABASE d ENGINE = MaterializeMySQL('h', 'u', '$')", "the engine takes");
    causes.put("DROP TABLE t", "Unknown table");
    causes.forEach(
        (sql, cause) -> assertFails(mirror, sql.replace("$", MySqlServer.PASSWORD), cause));
    run("CREATE SECRET IF NOT EXISTS pw AS 'other'", "VALIDATE CONNECTION c");
  }
}
