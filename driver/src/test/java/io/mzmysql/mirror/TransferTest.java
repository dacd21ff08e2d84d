package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TransferTest {
  private static final int ACCOUNTS = 20_000;
  private static final long TOTAL = 2L * ACCOUNTS * 100;
  private static final String SUM =
      "SELECT (SELECT SUM(balance) FROM checking) + (SELECT SUM(balance) FROM savings)";

  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void noReadSeesAWrongTotalWhileTransfersRunThroughTheCopy() throws Exception {
    db.run(
        "CREATE TABLE checking (id INT PRIMARY KEY, balance BIGINT NOT NULL, KEY (balance))",
        "CREATE TABLE savings LIKE checking",
        "INSERT INTO checking " + Numbers.select(ACCOUNTS, "n, 100"),
        "INSERT INTO savings SELECT * FROM checking");
    try (Writers writers = new Writers(db, 4, 1, TransferTest::transfer)) {
      writers.awaitMoreSteps(50);
      Mirror mirror = db.openMirror("rateLimiterRowCountPerSecond=" + 4 * ACCOUNTS);
      long stepsBeforeCopy = writers.steps();
      assertThat(mirror.number(SUM)).isEqualTo(TOTAL);
      long stepsAfterCopy = writers.steps();
      assertThat(stepsAfterCopy).isGreaterThan(stepsBeforeCopy);
      for (int read = 0; read < 30; read++) {
        writers.awaitMoreSteps(1);
        assertThat(mirror.number(SUM)).isEqualTo(TOTAL);
      }
      writers.close();
      mirror.assertSameTables(db.mysql());
      mirror.assertSameRows(db.mysql(), "SELECT id FROM checking WHERE balance <> 100");
      assertThat(Reloads.of(mirror)).isEmpty();
    }
  }

  private static void transfer(Session mysql, Random random) throws SQLException {
    int amount = random.nextInt(100) - 50;
    String update = "UPDATE %s SET balance = balance + %d WHERE id = %d";
    mysql.run(
        "BEGIN",
        update.formatted("checking", -amount, random.nextInt(ACCOUNTS)),
        update.formatted("savings", amount, random.nextInt(ACCOUNTS)),
        "COMMIT");
  }
}
