package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Sakila;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class SakilaQueriesTest {
  @Test
  void sampleQueriesGetMySqlsAnswersUnlessTheyRunStoredCode() throws IOException, SQLException {
    String queries = Files.readString(Sakila.folder().resolve("queries.sql"));
    var differences = new ArrayList<String>();
    var refused = new ArrayList<String>();
    try (Session mysql = MySqlServer.shared().connect(Sakila.database());
        Mirror mirror = MySqlServer.shared().openMirror(Sakila.database()).sync()) {
      for (String entry : queries.substring(queries.indexOf(':') + 1).split("(?m)^-- name:")) {
        String[] parts = entry.strip().split("\n", 2);
        try {
          mirror
              .difference(mysql, parts[1], parts[0].endsWith(" ordered"))
              .ifPresent(differences::add);
        } catch (SQLFeatureNotSupportedException e) {
          refused.add(parts[0].split(" ", 2)[0]);
        } catch (SQLException e) {
          differences.add(parts[0] + ": " + e);
        }
      }
    }
    assertThat(String.join("\n", differences)).isEmpty();
    assertThat(refused).containsExactly("routine-stored-function");
  }
}
