package io.mzmysql.testkit;

import static io.mzmysql.testkit.Session.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestDatabaseTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @RepeatedTest(2)
  void eachTestStartsEmpty() throws SQLException {
    assertThat(db.mysql().tables()).isEmpty();
    db.run("CREATE TABLE t (a INT, b BLOB, c TEXT)", "INSERT INTO t VALUES (1, x'00ff', NULL)");
    assertThat(db.mysql().rows("SELECT * FROM t")).containsExactly(row(1, "00ff", null));
  }

  @Test
  void scriptsMayChangeTheDelimiter() throws SQLException {
    db.mysql()
        .runScript(
            """
            -- A comment;
            CREATE TABLE t (a INT);
            delimiter //
            CREATE PROCEDURE fill() BEGIN
              INSERT INTO t VALUES (1);
              INSERT INTO t VALUES (2);
            END//
            DELIMITER ;
            CALL fill()""");
    assertThat(db.mysql().number("SELECT SUM(a) FROM t")).isEqualTo(3);
  }
}
