package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MirrorFixture;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A folder that an earlier version of the driver wrote opens whole, with its history. */
class EarlierDataDirTest {
  private static final Path SAVED = Path.of("src/test/resources/format-1");

  /** As the folder was saved, by an account with no password. The host is not contacted. */
  private static final String URL =
      "jdbc:mzmysql://fixture@127.0.0.1:13400/shop?retainHistory=forever&"
          + String.join("&", Session.COMPARABLE);

  private static final Pattern STEP = Pattern.compile("(?s)(.*?)-- version (\\d+)");

  @RegisterExtension final TestDatabase db = new TestDatabase(ServerKind.GTID);

  @Test
  void everyStateIsWhatItsStatementsGiveOnMySql() throws Exception {
    try (MirrorFixture fixture = MirrorFixture.open(URL, SAVED.resolve("dataDir"));
        Mirror mirror = new Mirror(fixture.dataSource().getConnection())) {
      Matcher steps = STEP.matcher(Files.readString(SAVED.resolve("statements.sql")));
      while (steps.find()) {
        db.mysql().runScript(steps.group(1));
        assertSameTables(mirror, " AS OF " + steps.group(2));
      }

      assertThat(mirror.tables()).isNotEmpty().isEqualTo(db.mysql().tables());
      assertSameTables(mirror, "");
      for (String key : new String[] {"age = 13", "code = 'C4'", "name = 'EMILE 3'"}) {
        String lookup = "SELECT name FROM people WHERE " + key;
        assertThat(mirror.column("EXPLAIN " + lookup).toString()).contains("Index lookup");
        assertSameRows(mirror, lookup, "");
      }
    }
  }

  private void assertSameTables(Mirror mirror, String asOf) throws SQLException {
    for (String table : db.mysql().tables()) {
      assertSameRows(mirror, "SELECT * FROM " + table, asOf);
    }
  }

  private void assertSameRows(Mirror mirror, String sql, String asOf) throws SQLException {
    assertThat(mirror.rows(sql + asOf))
        .as(sql + asOf)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(db.mysql().rows(sql));
  }
}
