package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server that folds the case of table names, and knows a time zone with summer time. */
@Tag("slow")
class ServerSettingsTest {
  @AutoClose
  private static final MySqlServer SERVER = MySqlServer.start("--lower-case-table-names=1");

  @RegisterExtension final TestDatabase db = new TestDatabase(SERVER);

  @Test
  void cascadesFollowTablesNamedInAnyCase() throws SQLException {
    db.run(
        "CREATE TABLE Parent (id INT PRIMARY KEY)",
        "CREATE TABLE Copied (p INT, FOREIGN KEY (p) REFERENCES PARENT (id) ON DELETE CASCADE)",
        "INSERT INTO parent VALUES (1), (2)",
        "INSERT INTO COPIED VALUES (1), (2)");
    db.assertSameTables();
    db.run(
        "CREATE TABLE Live (p INT, FOREIGN KEY (p) REFERENCES pArent (id) ON DELETE SET NULL)",
        "INSERT INTO LIVE SELECT * FROM copied",
        "RENAME TABLE PARENT TO Elder, LiVe TO Younger",
        "DELETE FROM ELDER WHERE id = 1",
        "ALTER TABLE YOUNGER DROP FOREIGN KEY younger_ibfk_1",
        "DELETE FROM ELDER");
    db.assertSameTables();
    assertThat(Reloads.of(db.mirror())).isEmpty();
  }

  @Test
  void wideningAColumnReloadsOnlyATableWithATimeInTheRepeatedHour() throws SQLException {
    db.run(
        "INSERT INTO mysql.time_zone VALUES (1, 'N')",
        "INSERT INTO mysql.time_zone_name VALUES ('Europe/Paris', 1)",
        "INSERT INTO mysql.time_zone_transition_type VALUES (1, 0, 3600, 0, 'CET'), (1, 1, 7200, 1, 'CEST')",
        "INSERT INTO mysql.time_zone_transition VALUES (1, 1585443600, 1), (1, 1603587600, 0)",
        "SET time_zone = '+00:00'",
        "CREATE TABLE repeated (id INT PRIMARY KEY, v TIMESTAMP NULL)",
        "CREATE TABLE plain LIKE repeated",
        "INSERT INTO repeated VALUES (1, '2020-10-25 00:30:00'), (2, '2020-10-25 01:30:00')",
        "INSERT INTO plain VALUES (1, '2020-07-01 00:30:00')");
    db.mirror().sync();
    db.run(
        "SET time_zone = 'Europe/Paris'",
        "ALTER TABLE repeated MODIFY id BIGINT",
        "ALTER TABLE plain MODIFY v TIMESTAMP(3) NULL");
    db.assertSameRows(
        "SELECT id, UNIX_TIMESTAMP(v) FROM repeated UNION ALL SELECT id, UNIX_TIMESTAMP(v) FROM plain");
    assertThat(db.mirror().reloadedTables()).containsExactly("repeated");
  }
}
