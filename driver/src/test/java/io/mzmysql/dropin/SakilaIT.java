package io.mzmysql.dropin;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Sakila;
import io.mzmysql.testkit.Session;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class SakilaIT {
  private final MySqlServer server = MySqlServer.shared();

  @Test
  void allSixteenTablesEqualMySqls() throws Exception {
    String url = server.mirrorUrl(Sakila.database(), Session.COMPARABLE.toArray(String[]::new));
    try (IsolatedDriver driver = new IsolatedDriver();
        Mirror mirror = new Mirror(driver.connect(url));
        Session mysql = server.connect(Sakila.database())) {
      assertThat(mirror.tables()).hasSize(16);
      mirror.assertSameTables(mysql);
    }
  }

  @Test
  void sqlLineListsAndQueriesThemWithOnlyTheJarAdded(@TempDir Path home) throws Exception {
    String url =
        "jdbc:mzmysql://%s:%d/%s".formatted(server.host(), server.port(), Sakila.database());
    String query =
        "SELECT COUNT(*) FROM film JOIN film_actor USING (film_id) WHERE length / 60 > 2";
    try (Session mysql = server.connect(Sakila.database());
        ChildJvm sqlLine =
            DropInJar.start(
                List.of("-Duser.home=" + home),
                SqlLine.class,
                List.of(),
                "-u",
                url,
                "-n",
                MySqlServer.USER,
                "-p",
                MySqlServer.PASSWORD,
                "--outputformat=csv",
                "-e",
                "!tables",
                "-e",
                query)) {
      assertThat(String.join("\n", sqlLine.finish()))
          .contains(mysql.tables().stream().map(table -> "'" + table + "','TABLE'").toList())
          .contains("'" + mysql.value(query) + "'")
          .doesNotContain("Error", "Exception");
    }
  }
}
