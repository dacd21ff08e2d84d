package io.mzmysql.replication.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.schema.ddl.AlterTable;
import io.mzmysql.replication.schema.ddl.Effect;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each statement is also held to MySQL's dictionary, by {@link FollowedDatabase}. */
class DdlTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();
  private FollowedDatabase followed;

  @BeforeEach
  void createTable() throws Exception {
    followed = new FollowedDatabase(db);
    understand("CREATE TABLE t (id INT PRIMARY KEY, a INT, s VARCHAR(9), e ENUM('x','y'))");
    db.run("INSERT INTO t VALUES (1, 2, 'three', 'y')");
  }

  @AfterEach
  void stopFollowing() throws Exception {
    followed.close();
  }

  private void understand(String... statements) throws Exception {
    for (String sql : statements) {
      followed.follow(sql);
      assertThat(followed.understood).as(sql).isTrue();
    }
  }

  private TableName name(String table) throws SQLException {
    return new TableName(db.name(), table);
  }

  @Test
  void everySpellingOfATypeGivesMySqlsType() throws Exception {
    understand(
        """
        CREATE TABLE synonyms (id SERIAL, a INTEGER, b INT1, c INT3, d INT8, e MIDDLEINT, f DEC(5,2),
          g FIXED, h NUMERIC(5) ZEROFILL, i REAL, j DOUBLE PRECISION, k FLOAT(30), l NCHAR(3),
          m NATIONAL CHAR VARYING(3), n LONG, o LONG VARBINARY, p TEXT(100), q CHAR(3) BINARY,
          r CHAR(3) BYTE, s CHAR, t BIT, u BLOB(70000), v VARCHAR(3) ASCII, w CHAR(2) UNICODE,
          x INT ZEROFILL, y YEAR(4), z GEOMETRYCOLLECTION SRID 0, aa TINYINT(1) UNSIGNED,
          ab LONG VARCHAR CHARSET binary, ac NVARCHAR(2), ad ENUM(0x61, 'b') CHARSET binary,
          ae BIGINT ZEROFILL, af FLOAT(5,2) UNSIGNED, FULLTEXT (p) WITH PARSER ngram)\
        """);
  }

  @Test
  void statementsAreReadUnderTheSessionsSettings() throws Exception {
    db.run("SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES', time_zone = '+09:00'");
    understand(
        "ALTER TABLE \"t\" ADD \"q \"\"r\" REAL DEFAULT 0.5, ADD p VARCHAR(9) DEFAULT 'c:\\n\\'",
        "ALTER TABLE t ADD ts TIMESTAMP NULL DEFAULT '2020-01-01 00:00:00'");
    db.run("SET sql_mode = '', explicit_defaults_for_timestamp = 0");
    understand("ALTER TABLE t ADD old TIMESTAMP DEFAULT 0");
    db.run("SET default_collation_for_utf8mb4 = utf8mb4_general_ci");
    understand(
        "CREATE TABLE g (s CHAR(1) CHARSET utf8mb4)",
        "ALTER DATABASE CHARACTER SET cp1251",
        "CREATE TABLE h (s TEXT)");
  }

  @Test
  void commentsAndNamesThatLookLikeSqlChangeNothing() throws Exception {
    understand(
        "/* DROP TABLE t; it's */ ALTER/**/TABLE t -- , DROP a\r\n ADD b INT COMMENT ', DROP id'",
        "/*!50100 ALTER TABLE t ADD c INT */ /*!80000 , ADD d INT */ /*!99999 , ADD never INT */",
        "alter table t add first int first, add after int after first, add `column` int, drop c",
        "CREATE TABLE 订单 (编号 INT KEY, имя INT, `a``b` INT)",
        "ALTER TABLE 订单 CHANGE ИМЯ ıd INT, ADD id INT",
        "CREATE TABLE /*!32312 IF NOT EXISTS*/ t (other TEXT)");
  }

  @Test
  void foreignKeysFollowTheirTablesAndColumns() throws Exception {
    understand(
        "CREATE TABLE c (p INT, q INT, FOREIGN KEY (p) REFERENCES t (id) ON DELETE CASCADE)",
        "RENAME TABLE t TO tmp, c TO t, tmp TO c",
        "ALTER TABLE c RENAME COLUMN id TO a, RENAME COLUMN a TO id",
        "ALTER TABLE t ADD INDEX (p, q)",
        "ALTER TABLE t DROP FOREIGN KEY t_ibfk_1, ADD FOREIGN KEY (q) REFERENCES c (a)",
        "ALTER TABLE c ADD r INT REFERENCES c (a)");
  }

  @Test
  void statementsThatMySqlRewritesForTheBinlogAreFollowed() throws Exception {
    understand(
        "CREATE TABLE c (extra INT DEFAULT 9, PRIMARY KEY (id)) SELECT *, a * 2, NULL n FROM t");
    db.run("SET sql_generate_invisible_primary_key = ON");
    understand(
        "CREATE TABLE g (v INT)", "CREATE TABLE l (LIKE g)", "DROP TABLE IF EXISTS g, missing");
    followed.follow("CREATE TABLE e (e ENUM('😀', '😁')) CHARSET utf8mb4");
    assertThat(followed.table("e").column("e").orElseThrow().type().labels())
        .containsExactly("😀", "😁");
  }

  @Test
  void columnsKeepTheirIdsAndNoIdIsUsedTwice() throws Exception {
    understand("ALTER TABLE t DROP e, ADD e INT FIRST, RENAME COLUMN a TO s, RENAME COLUMN s TO a");
    assertThat(followed.table("t").columns())
        .extracting(column -> column.name() + column.id())
        .containsExactly("e4", "id0", "s1", "a2");
  }

  @Test
  void newColumnsAreFilledAsMySqlFillsThem() throws Exception {
    db.run("SET sql_mode = '', time_zone = '+00:00', timestamp = 1500000000.256");
    for (String declaration :
        List.of(
            "INT",
            "INT NOT NULL",
            "DECIMAL(6,2) NOT NULL",
            "DECIMAL(6,2) DEFAULT -1.005",
            "YEAR NOT NULL",
            "YEAR DEFAULT '0'",
            "DATE NOT NULL",
            "TIME(1) DEFAULT '-1:02:03.4'",
            "DATETIME(2) DEFAULT NOW(2)",
            "TIMESTAMP DEFAULT NOW()",
            "TIMESTAMP NOT NULL",
            "ENUM('p','q') NOT NULL",
            "SET('p','q') DEFAULT 'Q,p'",
            "BINARY(3) NOT NULL",
            "BINARY(3) DEFAULT 7",
            "TEXT NOT NULL",
            "CHAR(4) DEFAULT 1.50",
            "CHAR(2) CHARSET latin1 DEFAULT _utf8mb4 x'c3a9'",
            "BIT(8) DEFAULT 'a'",
            "DOUBLE(5,1) DEFAULT 0.25",
            "INT DEFAULT 0x10",
            "FLOAT DEFAULT 0.1")) {
      understand("ALTER TABLE t ADD n " + declaration);
      ColumnDefinition column = followed.table("t").column("n").orElseThrow();
      Constant fill = followed.altered.fills().get(column.id());
      String text = fill.value() == null ? null : ValueText.of(fill.value(), column.type());
      assertThat(text)
          .as(declaration)
          .isEqualTo(db.mysql().value("SELECT CONVERT(CONCAT(n) USING utf8mb4) FROM t"));
      understand("ALTER TABLE t DROP n");
    }
  }

  @Test
  void changesThatKeepEveryValueNeedNoCopy() throws Exception {
    for (String clause :
        List.of(
            "MODIFY a BIGINT NOT NULL",
            "MODIFY s VARCHAR(300) FIRST",
            "MODIFY e ENUM('x','y','z')",
            "ADD UNIQUE (a), ALGORITHM=INPLACE, LOCK=NONE",
            "FORCE",
            "DISABLE KEYS",
            "ORDER BY a, s",
            "",
            "ENGINE = MyISAM",
            "ENGINE InnoDB ROW_FORMAT=COMPRESSED KEY_BLOCK_SIZE=8",
            "DROP KEY a",
            "PARTITION BY RANGE (id) (PARTITION p VALUES LESS THAN (9), PARTITION q VALUES LESS THAN (10))",
            "ADD PARTITION (PARTITION r VALUES LESS THAN (20))",
            "REMOVE PARTITIONING",
            "ADD j JSON NOT NULL",
            "ADD (x INT, KEY (x))")) {
      understand("ALTER TABLE t " + clause);
      assertThat(followed.altered.reloadReason()).as(clause).isNull();
    }
  }

  @Test
  void changesThatMayRewriteValuesAskForACopy() throws Exception {
    db.run("SET sql_mode = 'PAD_CHAR_TO_FULL_LENGTH'");
    for (String clause :
        List.of(
            "MODIFY s VARCHAR(2)",
            "MODIFY a INT NOT NULL",
            "MODIFY e ENUM('y','x')",
            "ADD g INT AS (a + 1)",
            "MODIFY a DECIMAL(12,2) NOT NULL",
            "ADD d INT DEFAULT (a)",
            "MODIFY id INT AUTO_INCREMENT",
            "ADD c CHAR(3), ADD day DATE, ADD n INT DEFAULT (1)",
            "MODIFY c VARCHAR(3)",
            "MODIFY day DATETIME",
            "ADD t DATETIME DEFAULT '20-01-01'",
            "DROP g, DROP d, DROP n, ENGINE = BLACKHOLE")) {
      followed.follow("ALTER TABLE t " + clause);
      assertThat(followed.altered.reloadReason() != null || !followed.altered.provisos().isEmpty())
          .as(clause)
          .isTrue();
    }
  }

  @Test
  void exchangingAPartitionReloadsBothTables() throws Exception {
    understand(
        "CREATE TABLE p LIKE t",
        "ALTER TABLE p PARTITION BY HASH (id) PARTITIONS 1",
        "ALTER TABLE p EXCHANGE PARTITION p0 WITH TABLE t");
    assertThat(followed.altered.reloadReason()).isNotNull();
    assertThat(followed.effects)
        .last()
        .isEqualTo(new Effect.Reload(name("t"), "ALTER TABLE exchanged a partition"));
  }

  @Test
  void renamedColumnIsKnownWhenTheRestIsNotUnderstood() throws Exception {
    followed.follow("ALTER TABLE t CHANGE s secret VARCHAR(9) DEFAULT 1e3, RENAME TO u");
    assertThat(followed.altered.definition()).isNull();
    assertThat(((AlterTable) followed.effects.get(0)).newColumnName("S")).isEqualTo("secret");
  }

  @Test
  void changeOfATemporaryTableIsNotAppliedToTheTableThatItHides() throws Exception {
    db.run("SET binlog_format = STATEMENT");
    understand("CREATE TEMPORARY TABLE t (id INT, a INT)");
    for (String sql :
        List.of("ALTER TABLE t DROP a", "TRUNCATE TABLE t", "CREATE INDEX i ON t (id)")) {
      followed.follow(sql);
      assertThat(followed.effects).as(sql).singleElement().isInstanceOf(Effect.Unknown.class);
    }
    understand("DROP TABLE t");
  }

  @Test
  void otherStatementsNameWhatTheyTouch() throws Exception {
    db.run("SET binlog_format = STATEMENT");
    Map<String, List<Effect>> expected = new LinkedHashMap<>();
    expected.put(
        "INSERT IGNORE t (id) SELECT a FROM t", List.of(new Effect.Write(Set.of(name("t")))));
    expected.put("UPDATE LOW_PRIORITY t SET a = 1", List.of(new Effect.Write(Set.of(name("t")))));
    expected.put("TRUNCATE t", List.of(new Effect.Truncate(name("t"))));
    expected.put("CREATE VIEW v (x) AS SELECT 1", List.of(new Effect.ViewChanged(name("v"))));
    expected.put(
        "ALTER SQL SECURITY INVOKER VIEW v AS SELECT 2",
        List.of(new Effect.ViewChanged(name("v"))));
    expected.put("DROP VIEW v", List.of(new Effect.DropView(name("v"))));
    expected.put(
        "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.a = 1",
        List.of(new Effect.ProgramCreated()));
    expected.put("CREATE PROCEDURE p() DROP TABLE t", List.of(new Effect.ProgramCreated()));
    expected.put("CREATE TEMPORARY TABLE t (x INT)", List.of());
    expected.put("DROP TABLE t", List.of());
    expected.put("ANALYZE TABLE t", List.of());
    expected.put("DROP USER IF EXISTS nobody_at_all", List.of(new Effect.GrantsChanged()));
    for (Map.Entry<String, List<Effect>> statement : expected.entrySet()) {
      understand(statement.getKey());
      assertThat(followed.effects).as(statement.getKey()).isEqualTo(statement.getValue());
    }
  }
}
