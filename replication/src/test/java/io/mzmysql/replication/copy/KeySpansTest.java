package io.mzmysql.replication.copy;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.replication.mirror.KeySpan;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.settings.MirrorSettings.BufferLimit;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Row;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySpansTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();
  @AutoClose private static Upstream upstream;
  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    upstream = TestUpstreams.asAdministrator(MySqlServer.shared());
    connection = TextRows.connect(upstream);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          BIGINT | -9223372036854775808; -1; 0; 9223372036854775807
          BIGINT UNSIGNED | 0; 9223372036854775807; 9223372036854775808; 18446744073709551615
          DECIMAL(40,20) | -1.00000000000000000001; -1; 0; 0.00000000000000000001
          FLOAT | -3.4e38; 0; 0.1; 1.2345678; 1.2345679; 16777215
          FLOAT(7,2) | -0.01; 0.1; 0.11; 99999.99
          DOUBLE | -1e300; 0; 4.9e-324; 0.1; 0.30000000000000004
          BIT(64) | 0; 1; 9223372036854775808; 18446744073709551615
          YEAR | 0; 1901; 2000; 2155
          DATE | '0000-00-00'; '0001-01-01'; '2020-00-15'; '2021-02-31'; '2021-03-01'
          DATETIME(6) | '0000-00-00'; '2021-02-31 01:00:00'; '2021-03-01'; '2021-03-01 00:00:00.000001'
          TIMESTAMP(3) | '0000-00-00'; '1970-01-01 00:00:01'; '2038-01-19 03:14:07.999'
          TIME(2) | '-838:59:59'; '-00:00:00.01'; '00:00:00'; '100:00:00.5'
          ENUM('z','3','a','1') | 0; 1; 2; 3; 4
          SET('z','a','m') | 0; 1; 2; 5; 7
          VARCHAR(9) COLLATE utf8mb4_0900_ai_ci | ''; ' '; 'a'; 'B'; 'é'; '😀'; 'it''s'; '\\\\'
          VARCHAR(9) COLLATE utf8mb4_general_ci | ''; 'a\\t'; 'a'; 'a\\0'; 'ß'; 'Z'
          CHAR(3) COLLATE latin1_german2_ci | ''; 'ä'; 'af'; 'ad'; '€'
          CHAR(3) COLLATE utf8mb4_0900_bin | ''; 'a\\t'; 'a'; 'b'
          VARCHAR(9) COLLATE utf16_czech_ci | 'ch'; 'd'; 'h'; 'i'
          VARCHAR(9) COLLATE sjis_japanese_ci | 'a'; '表'; 'ソ'
          BINARY(3) | X''; X'0001'; X'20'; X'FF'
          VARBINARY(3) | X''; X'00'; X'0000'; X'27'; X'FF'
          """)
  void spansOfOneRowCoverEveryRowOnce(String type, String values) throws SQLException {
    for (String key : List.of("k, n", "n DESC, k", "k DESC, n")) {
      int rows = create(type, key, values.split("; "));
      TableLayout layout = layout();
      TableQueries queries = new TableQueries(layout);
      List<List<String>> keys = read(layout, queries.firstRows(KeySpan.ALL, 99));
      assertThat(keys).hasSize(rows);
      for (int i = 0; i < rows; i++) {
        KeySpan after = new KeySpan(keys.get(i), List.of());
        KeySpan upTo = new KeySpan(List.of(), keys.get(i));
        assertThat(read(layout, queries.firstRows(after, 99))).isEqualTo(keys.subList(i + 1, rows));
        assertThat(read(layout, queries.firstRows(upTo, 99))).isEqualTo(keys.subList(0, i + 1));
      }
    }
  }

  @Test
  void setOfSixtyFourMembersIsReadWhole() throws SQLException {
    String members =
        IntStream.range(0, 64).mapToObj(i -> "'m" + i + "'").collect(Collectors.joining(","));
    int rows = create("SET(" + members + ")", "k, n", new String[] {"'m0'", "'m63'", "'m0,m63'"});
    TableQueries queries = new TableQueries(layout());
    assertThat(queries.hasSpans()).isFalse();
    assertThat(read(layout(), queries.all())).hasSize(rows);
  }

  private static int create(String type, String key, String[] values) throws SQLException {
    DB.run(
        "SET sql_mode = 'ALLOW_INVALID_DATES'",
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (k %s NOT NULL, n INT, PRIMARY KEY (%s))".formatted(type, key));
    for (String value : values) {
      DB.run("INSERT INTO t VALUES (%s, 1), (%s, 2)".formatted(value, value));
    }
    return 2 * values.length;
  }

  private static TableLayout layout() throws SQLException {
    TableName name = new TableName(DB.name(), "t");
    BufferLimit limit = BufferLimit.DEFAULT;
    var settings =
        new MirrorSettings(
            Selection.of(), null, Duration.ZERO, limit, limit, null, false, false, null, null);
    return new Layouts(settings)
        .fresh(
            MirroredTable.named(name, MirroredTable.Role.TABLE),
            new Dictionary(connection, upstream.facts()).table(name))
        .knownLayout();
  }

  private static List<List<String>> read(TableLayout layout, String query) throws SQLException {
    List<List<String>> keys = new ArrayList<>();
    Row row = layout.newRow();
    for (TextRows rows = new TextRows(connection, query); rows.next(); ) {
      for (MirroredColumn column : layout.columns()) {
        rows.readValue(column.upstream(), row, column.position());
      }
      keys.add(new TableQueries(layout).bound(row));
    }
    return keys;
  }
}
