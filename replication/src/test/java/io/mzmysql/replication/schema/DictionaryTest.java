package io.mzmysql.replication.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DictionaryTest {
  private static final String TABLE =
      """
      CREATE TABLE t (id INT PRIMARY KEY, hidden INT, e ENUM('😀', '?', '😁') NOT NULL DEFAULT '😁',
        s SET('😀', 'x') CHARSET utf16 DEFAULT '😀', f FLOAT NOT NULL DEFAULT 1.2345678,
        b VARBINARY(3) DEFAULT x'ff0061', v VARCHAR(5) DEFAULT 'a😀', g TEXT AS (CONCAT(v, '\\'')) STORED,
        ts TIMESTAMP(2) DEFAULT NOW(2) ON UPDATE NOW(2) INVISIBLE, d DECIMAL(4,1) DEFAULT 2,
        KEY (v(2) DESC), KEY (hidden), CHECK (id > 0), FOREIGN KEY (hidden) REFERENCES t (id) ON DELETE CASCADE)
      CHARSET utf8mb4 COMMENT 'c'\
      """;

  @RegisterExtension final TestDatabase db = new TestDatabase();

  private interface Reading<T> {
    T from(Dictionary dictionary) throws SQLException;
  }

  private <T> T read(Reading<T> reading) throws SQLException {
    return readAs(MySqlServer.USER, reading);
  }

  private <T> T readAs(String user, Reading<T> reading) throws SQLException {
    try (Upstream upstream = TestUpstreams.as(db.server(), user, MySqlServer.PASSWORD);
        Connection connection = upstream.connect()) {
      return reading.from(new Dictionary(connection, upstream.facts()));
    }
  }

  private String accountWith(String grant) throws SQLException {
    String user = db.name();
    db.run(
        "CREATE USER " + user + " IDENTIFIED BY '" + MySqlServer.PASSWORD + "'",
        "GRANT " + grant + " TO " + user);
    return user;
  }

  private TableName name(String table) throws SQLException {
    return new TableName(db.name(), table);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void labelsAndDefaultsAreExactWithOrWithoutRows(boolean withRows) throws SQLException {
    db.run(TABLE, withRows ? "INSERT INTO t (id, e) VALUES (1, 1), (2, 1)" : "DO 0");
    List<ColumnDefinition> columns = read(d -> d.table(name("t"))).columns().subList(2, 7);
    assertThat(columns.get(0).type().labels()).containsExactly("😀", "?", "😁");
    assertThat(columns.get(1).type().labels()).containsExactly("😀", "x");
    assertThat(columns)
        .extracting(ColumnDefinition::defaultValue)
        .containsExactly(
            new Constant(3L),
            new Constant(1L),
            new Constant((double) 1.2345678f),
            new Constant(new byte[] {-1, 0, 'a'}),
            new Constant("a😀"));
  }

  @Test
  void accountWithColumnGrantsGetsThoseColumnsAndTheirPlaces() throws SQLException {
    db.run(TABLE);
    TableDefinition whole = read(d -> d.table(name("t")));
    TableDefinition seen =
        readAs(accountWith("SELECT (id, e, s, f, b, v, g, ts, d) ON t"), d -> d.table(name("t")));
    assertThat(seen.grantedPositions()).containsExactly(0, 2, 3, 4, 5, 6, 7, 8, 9);
    assertThat(
            seen.columns().stream()
                .map(c -> c.with(ColumnDefinition.Attribute.OWN_COLLATION, false))
                .toList())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("id")
        .isEqualTo(
            seen.grantedPositions().stream()
                .map(whole.columns()::get)
                .map(c -> c.with(ColumnDefinition.Attribute.OWN_COLLATION, false))
                .toList());
    assertThat(seen.indexes()).isEqualTo(whole.indexes().subList(0, 2));
    assertThat(seen.foreignKeys())
        .singleElement()
        .extracting(ForeignKey::onDelete)
        .isEqualTo(ForeignKey.Action.CASCADE);
  }

  @Test
  void generatedKeyIsSeenWhenTheServerHidesIt() throws SQLException {
    db.run(
        "SET sql_generate_invisible_primary_key = ON",
        "CREATE TABLE t (v INT)",
        "SET GLOBAL show_gipk_in_create_table_and_information_schema = OFF");
    try {
      assertThat(read(d -> d.table(name("t"))).columns())
          .extracting(ColumnDefinition::name)
          .containsExactly("my_row_id", "v");
    } finally {
      db.run("SET GLOBAL show_gipk_in_create_table_and_information_schema = DEFAULT");
    }
  }

  @Test
  void viewNeedsShowViewAndSaysSo() throws SQLException {
    db.run(TABLE, "CREATE VIEW v (x, y) AS SELECT id, '😀' FROM t WITH CHECK OPTION");
    assertThat(read(d -> d.view(name("v"))).select())
        .startsWith("select ")
        .contains("'😀'")
        .endsWith("`t`");
    ViewDefinition denied = readAs(accountWith("SELECT ON *"), d -> d.view(name("v")));
    assertThat(denied.error()).contains("SHOW VIEW");
    assertThat(denied.columns()).extracting(ColumnDefinition::name).containsExactly("x", "y");
  }

  @Test
  void whatIsGoneOrOfTheOtherKindReadsAsNull() throws SQLException {
    db.run(TABLE, "CREATE VIEW v AS SELECT 1");
    assertThat(
            this.<List<?>>read(
                d ->
                    Arrays.asList(
                        d.table(name("v")),
                        d.view(name("t")),
                        d.table(name("gone")),
                        d.database("gone"))))
        .containsOnlyNulls();
    assertThat(this.<List<Dictionary.Entry>>read(d -> d.tables(db.name())))
        .containsExactly(
            new Dictionary.Entry(name("t"), false), new Dictionary.Entry(name("v"), true));
  }

  @Test
  void definitionsSurviveTheirStoredForm() throws SQLException, IOException {
    db.run(TABLE, "CREATE VIEW v AS SELECT * FROM t");
    TableDefinition table = read(d -> d.table(name("t")));
    ViewDefinition view = read(d -> d.view(name("v")));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DefinitionWriter writer = new DefinitionWriter(new DataOutputStream(bytes));
    writer.table(table);
    writer.view(view);
    DefinitionReader reader =
        new DefinitionReader(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
    assertThat(reader.table()).isEqualTo(table);
    assertThat(reader.view()).isEqualTo(view);
  }
}
