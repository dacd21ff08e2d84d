package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Sakila;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A query that MariaDB answers gets that answer from its mirror, or a refusal. */
class MariaDbQueriesTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase(ServerKind.MARIADB);

  /** Parts of the queries that docs/mariadb.md lists as differing. */
  private static List<String> open;

  private final List<String> differences = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private int answered;

  @BeforeAll
  static void load() throws IOException, SQLException {
    Company.load(DB);
    open =
        Company.resource("mariadb-differs.txt")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .toList();
  }

  @ParameterizedTest
  @MethodSource("io.mzmysql.sql.Company#lists")
  @ValueSource(strings = "mariadb")
  void listedQueries(String list) throws IOException, SQLException {
    for (String sql : Company.resource(list + ".txt").lines().toList()) {
      compare(DB.mysql(), DB.mirror(), ServerKind.MARIADB.adapt(sql), Company.isOrdered(sql));
    }
    assertAnswersAtLeast(0.6);
  }

  @Test
  @Tag("slow")
  void generatedQueries() throws SQLException {
    var generator = new QueryGenerator(Long.getLong("queries.seed", 1));
    for (String sql :
        Stream.generate(generator::next).limit(Integer.getInteger("queries.count", 400)).toList()) {
      compare(DB.mysql(), DB.mirror(), ServerKind.MARIADB.adapt(sql), Company.isOrdered(sql));
    }
    assertAnswersAtLeast(0.9);
  }

  @Test
  @Tag("slow")
  void sakilaQueries() throws IOException, SQLException {
    String queries = Files.readString(Sakila.folder().resolve("queries.sql"));
    String sakila = Sakila.database(ServerKind.MARIADB);
    MySqlServer server = DB.server();
    try (Session mariaDb = server.connect(sakila);
        Mirror mirror = server.openMirror(sakila).sync()) {
      for (String entry : queries.substring(queries.indexOf(':') + 1).split("(?m)^-- name:")) {
        String[] parts = entry.strip().split("\n", 2);
        compare(mariaDb, mirror, parts[1], parts[0].endsWith(" ordered"));
      }
    }
    assertAnswersAtLeast(0.9);
  }

  private void compare(Session mariaDb, Mirror mirror, String sql, boolean ordered) {
    if (open.stream().anyMatch(sql::contains)) {
      return;
    }
    try {
      mirror.difference(mariaDb, sql, ordered).ifPresentOrElse(differences::add, () -> answered++);
    } catch (SQLFeatureNotSupportedException e) {
      refusals.add(e.getMessage());
    } catch (SQLException e) {
      if (answers(mariaDb, sql)) {
        differences.add(sql + ": " + e);
      }
    }
  }

  private static boolean answers(Session mariaDb, String sql) {
    try {
      mariaDb.rows(sql);
      return true;
    } catch (SQLException notForMariaDb) {
      return false;
    }
  }

  private void assertAnswersAtLeast(double share) {
    assertThat(String.join("\n", differences)).isEmpty();
    assertThat(answered)
        .as("%s", refusals)
        .isGreaterThan((int) (share * (answered + refusals.size())));
  }
}
