package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.json.JsonStorage;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each table gets every document twice: by copy, and then by binlog. */
class JsonTypesTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final List<String> TABLES = List.of("small", "large", "keyless");
  private static final List<String> VALUES =
      List.of(
          """
          d;dt;ts;t;-t;y;b;vb;bl;u;f;'2020-01-02';'2020-01-02 03:04:05.500000';'-12:00:00.000000'
          'base64:type15:eA==';'a#b';'';5;-5;1.5;1.50;1.5e0;3.5;3.5e0;1e20;CAST(5 AS DECIMAL);5000000000
          CAST('5000000000' AS JSON);123456789012345678901234567890.123;TRUE;NULL;CAST('[]' AS JSON)
          TIME '-12:00:00';TIMESTAMP '2020-01-02 00:00:00';CAST(REPEAT('x', 90) AS BINARY)"""
              .split("[;\n]"));
  private static final String NUMBER_TYPES = "'INTEGER', 'UNSIGNED INTEGER', 'DOUBLE', 'DECIMAL'";

  @BeforeAll
  static void storeDocuments() throws SQLException {
    DB.run(
        "CREATE TABLE s (d DATE, dt DATETIME(1), ts TIMESTAMP(1), t TIME, y YEAR, b BIT(5),"
            + " vb VARBINARY(5), bl BLOB, u INT UNSIGNED, f FLOAT)",
        "INSERT INTO s VALUES ('2020-01-02', '2020-01-02 03:04:05.5', '2020-01-02 03:04:05.5',"
            + " '12:00', 2020, 3, 'x', 'x', 5, 1.5)",
        "CREATE TABLE small (id INT PRIMARY KEY, j JSON, root JSON, pad LONGBLOB)",
        "CREATE TABLE large LIKE small",
        "CREATE TABLE keyless (id INT, j JSON, root JSON, pad LONGBLOB)",
        "INSERT INTO large (id, pad) VALUES (-1, REPEAT('x', 9e6)), (-2, REPEAT('x', 9e6))");
    DB.run("INSERT INTO large (id, root) VALUES (-3, '2.5')");
    insert(0);
    DB.mysql().rows("ANALYZE TABLE large");
    DB.mirror().sync();
    insert(100);
    DB.run("SET binlog_row_value_options = PARTIAL_JSON");
    for (String table : TABLES) {
      DB.run(
          "UPDATE %s SET j = JSON_REPLACE(j, '$.w', DATE '2021-01-01') WHERE id %% 2"
              .formatted(table),
          "UPDATE %s SET j = JSON_REPLACE(j, '$.w', 7.25) WHERE id %% 3 = 0".formatted(table),
          "ALTER TABLE %s MODIFY j JSON COMMENT 'in place'".formatted(table));
    }
    DB.mirror().sync();
  }

  private static void insert(int firstId) throws SQLException {
    var rows = new ArrayList<String>();
    for (String value : VALUES) {
      rows.add(
          """
          SELECT %d, JSON_OBJECT('a', JSON_ARRAY(JSON_ARRAY(1, %2$s), JSON_OBJECT('x', %2$s), %2$s),
            'v', %2$s, 'w', 'some long text to replace'), JSON_EXTRACT(JSON_ARRAY(%2$s), '$[0]') FROM s"""
              .formatted(firstId + rows.size(), value));
    }
    for (String table : TABLES) {
      DB.run("INSERT INTO " + table + " (id, j, root) " + String.join(" UNION ALL ", rows));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, j, root, j->'$.v', j->>'$.v', j->'$.a[0]', JSON_PRETTY(j) FROM # ORDER BY id",
        "SELECT a.id, b.id, a.root = b.j->'$.v', a.root < b.j->'$.v', a.j->'$.a' = b.j->'$.a' FROM # a, # b WHERE a.id < 100 AND b.id >= 100 ORDER BY 1, 2",
        "SELECT /*+ NO_BNL(a, b) */ a.id, b.id FROM # a JOIN # b ON a.j->'$.v' = b.root ORDER BY 1, 2",
        "SELECT id FROM # WHERE id >= 0 AND JSON_LENGTH(root) ORDER BY root, id",
        "SELECT id FROM # ORDER BY j->'$.a', j DESC, id",
        "SELECT MIN(id), COUNT(*) FROM # GROUP BY j->'$.v' ORDER BY 1",
        "SELECT id, root = '2020-01-02', root = DATE '2020-01-02', root > TIME '01:00', root = x'78' FROM # ORDER BY id",
        "SELECT a.id, b.id, JSON_CONTAINS(a.j->'$.a', b.root), b.root MEMBER OF (a.j->'$.a'), JSON_OVERLAPS(a.j->'$.a', b.root) FROM # a, # b WHERE a.id < 100 AND b.id >= 100 ORDER BY 1, 2",
        "SELECT id, JSON_SEARCH(j, 'all', '20%'), JSON_SEARCH(j, 'one', 'base%') FROM # ORDER BY id",
        "SELECT id, root + 0, CAST(root AS DECIMAL(40, 3)), CAST(root AS CHAR) FROM # ORDER BY id",
        "SELECT id, CAST(root AS DATE), CAST(root AS DATETIME), CAST(root AS TIME) FROM # ORDER BY id",
        "SELECT id, CAST(root AS SIGNED), IF(root + 0 < 1e25, JSON_VALUE(j, '$.v' RETURNING SIGNED), 0) FROM # WHERE id >= 0 ORDER BY id",
        "SELECT id, JSON_VALUE(j, '$.v'), JSON_VALUE(j, '$.v' RETURNING DECIMAL(9, 2)) FROM # ORDER BY id",
        "SELECT id, JSON_VALUE(j, '$.v' RETURNING DATE), JSON_VALUE(j, '$.v' RETURNING DATETIME(1)) > 0, CONCAT(JSON_VALUE(j, '$.v' RETURNING TIME(1))) FROM # ORDER BY id",
        "SELECT id, x.* FROM #, JSON_TABLE(j, '$.v' COLUMNS (n DOUBLE PATH '$', d DATE PATH '$', dt DATETIME PATH '$', t TIME PATH '$')) x ORDER BY id"
      })
  void operationsSeeTheTypesOfStoredValues(String query) throws SQLException {
    for (String table : TABLES) {
      assertSame(query.replace("#", table));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"root", "j->'$.v'", "j->'$.w'", "j->'$.a[0][1]'", "j->'$.a[1].x'"})
  void typeIsMySqlsExceptThatALargeTableRefusesThatOfANumber(String value) throws SQLException {
    String query = "SELECT id, JSON_TYPE(" + value + ") FROM %s ORDER BY id";
    assertSame(query.formatted("small"));
    assertSame(query.formatted("keyless"));
    List<String> others =
        DB.mysql()
            .column(
                "SELECT id FROM large WHERE JSON_TYPE(%s) NOT IN (%s)"
                    .formatted(value, NUMBER_TYPES));
    assertSame(query.formatted("large WHERE id IN (" + String.join(", ", others) + ")"));
    assertThatThrownBy(() -> DB.mirror().rows(query.formatted("large")))
        .hasMessageContaining("JSON_TYPE of a number");
  }

  @Test
  void largeTableRefusesToRoundAHalfThatMayBeDoubleOrDecimal() {
    assertThatThrownBy(() -> DB.mirror().rows("SELECT CAST(root AS SIGNED) FROM large"))
        .hasMessageContaining("an integer of a half");
  }

  @Test
  void copyAndBinlogStoreTheSameAndNothingReloads() throws SQLException {
    assertThat(DB.mirror().rows("CALL mz_verify()"))
        .hasSize(TABLES.size() + 1)
        .allSatisfy(row -> assertThat(row.subList(3, 6)).containsOnly("0"));
    assertThat(DB.mirror().column("SELECT reloads FROM mz_internal.mz_table_statuses"))
        .containsOnly("0");
  }

  @ParameterizedTest
  @EnumSource
  void pollCanSumWhatACopySelectsByGroups(JsonStorage storage) throws SQLException {
    String copied = Codec.of(storage.type()).selectExpression("j");
    assertThat(DB.mysql().rows("SELECT id < 100, SUM(CRC32(" + copied + ")) FROM small GROUP BY 1"))
        .hasSize(2);
  }

  private static void assertSame(String query) throws SQLException {
    assertThat(DB.mirror().rows(query)).as(query).containsExactlyElementsOf(DB.mysql().rows(query));
  }
}
