package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server with unusual settings, which also knows a time zone with summer time. */
@Tag("slow")
class ServerSettingsTest {
  @AutoClose
  private static final MySqlServer SERVER =
      MySqlServer.start(
          "--lower-case-table-names=1",
          "--old-alter-table=ON",
          "--max-allowed-packet=1M",
          "--secure-file-priv=");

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
  void underOldAlterTableAnyAlterZeroesImpossibleDates() throws SQLException {
    db.run(
        "SET sql_mode = 'ALLOW_INVALID_DATES'",
        "CREATE TABLE impossible (id INT PRIMARY KEY, d DATE)",
        "CREATE TABLE plain LIKE impossible",
        "INSERT INTO impossible VALUES (1, '2021-02-31')",
        "CREATE TABLE optimized SELECT * FROM impossible",
        "INSERT INTO plain VALUES (1, '2021-02-28')");
    db.mirror().sync();
    db.run(
        "SET sql_mode = ''",
        "ALTER TABLE impossible ADD n INT",
        "ALTER TABLE plain ADD n INT",
        "OPTIMIZE TABLE optimized");
    db.assertSameTables();
    assertThat(db.mirror().reloadedTables()).containsExactlyInAnyOrder("impossible", "optimized");
  }

  @Test
  void loadDataAsAStatementReloadsOnlyWhatItWrites(@TempDir Path folder)
      throws SQLException, IOException {
    Path file = Files.writeString(folder.resolve("rows.tsv"), "1\n2\n");
    db.run(
        "CREATE TABLE loaded (id INT PRIMARY KEY)",
        "CREATE TABLE audit LIKE loaded",
        "CREATE TABLE other LIKE loaded",
        "CREATE TRIGGER noted AFTER INSERT ON loaded FOR EACH ROW INSERT INTO audit VALUES (NEW.id)");
    db.assertSameTables();
    db.run("SET binlog_format = STATEMENT", "LOAD DATA INFILE '" + file + "' INTO TABLE loaded");
    db.assertSameTables();
    assertThat(db.mirror().reloadedTables()).containsExactlyInAnyOrder("loaded", "audit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "JSON_ARRAY(REPEAT(CHAR(1 USING ascii), 400000))",
        "CONCAT('[', REPEAT('1,', 150000), '1]')"
      })
  void jsonThatMySqlWillNotSendFailsItsTableByName(String document) throws SQLException {
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, j JSON)",
        "INSERT INTO t VALUES (1, " + document + ")");
    assertThatThrownBy(() -> db.mirror().rows("SELECT id FROM t"))
        .hasMessageContaining("max_allowed_packet");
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
