package io.mzmysql.dropin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Replays the calls of DBeaver's generic driver, with Connector/J's answers as the reference. */
class DbeaverIT {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @AutoClose private static IsolatedDriver jar;
  @AutoClose private static Connection mirror;
  @AutoClose private static Session mysql;

  private interface Call<T> {
    Object on(T target) throws Exception;
  }

  @BeforeAll
  static void connect() throws Exception {
    DB.run(
        "CREATE TABLE shelf (id INT AUTO_INCREMENT PRIMARY KEY, label VARCHAR(20) NOT NULL UNIQUE)",
        """
        CREATE TABLE shelf_item (id INT UNSIGNED PRIMARY KEY, shelf_id INT, price DECIMAL(6,2),
          added DATETIME, CONSTRAINT on_shelf FOREIGN KEY (shelf_id) REFERENCES shelf (id))""",
        "CREATE VIEW cheap AS SELECT id FROM shelf_item WHERE price < 10",
        "INSERT INTO shelf VALUES (1, 'top')",
        """
        INSERT INTO shelf_item WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 500)
          SELECT i, 1, i / 4, '2024-02-29 12:00' FROM n""");
    jar = new IsolatedDriver();
    mirror = open(jar, "linger=0s");
    mysql = Session.open(DB.server().url(DB.name()));
  }

  @Test
  void propertiesTabIsFilledFromAnIncompleteUrl() throws SQLException {
    assertThat(jar.driver.acceptsURL("jdbc:mzmysql://{host}:{port}/{database}")).isTrue();
    assertThat(jar.driver.getPropertyInfo("jdbc:mzmysql://:/", new Properties()))
        .extracting(property -> property.name)
        .contains("dataDir", "sslMode");
  }

  @Test
  void connectionIsSetUpPingedAndClosed() throws Exception {
    try (Connection editor = open(jar, "linger=0s")) {
      assertThat(editor.getAutoCommit()).isTrue();
      editor.setAutoCommit(false);
      editor.setReadOnly(true);
      editor.getMetaData().getClientInfoProperties().close();
      editor.setClientInfo("ApplicationName", "DBeaver");
      editor.setCatalog(DB.name());
      assertThat(editor.isValid(5)).isTrue();
      editor.rollback();
    }
    assertSame(c -> Arrays.asList(c.getTransactionIsolation(), c.getCatalog(), c.getSchema()));
  }

  @Test
  void dialectIsDescribedAsMySqls() throws Exception {
    String getters =
        """
        getDatabaseProductName getDatabaseProductVersion getCatalogTerm getSchemaTerm
        getProcedureTerm supportsTransactions getIdentifierQuoteString getSearchStringEscape
        getCatalogSeparator isCatalogAtStart getExtraNameCharacters getSQLStateType
        getNumericFunctions getStringFunctions getSystemFunctions getTimeDateFunctions
        storesLowerCaseIdentifiers storesUpperCaseIdentifiers storesMixedCaseIdentifiers
        supportsMixedCaseIdentifiers supportsMixedCaseQuotedIdentifiers
        supportsCatalogsInDataManipulation supportsSchemasInDataManipulation
        supportsSubqueriesInExists supportsSubqueriesInIns""";
    for (String getter : getters.split("\\s+")) {
      assertSame(c -> getter + DatabaseMetaData.class.getMethod(getter).invoke(c.getMetaData()));
    }
    assertThat(mirror.getMetaData().getDriverName()).containsIgnoringCase("mzmysql");
    assertThat(mirror.getMetaData().getSQLKeywords()).contains("LIMIT");
    assertSameListing(DatabaseMetaData::getTypeInfo, "TYPE_NAME", "DATA_TYPE");
  }

  @Test
  void navigatorListsTablesColumnsAndRoutines() throws Exception {
    String db = DB.name();
    assertThat(listing(mirror.getMetaData().getCatalogs(), "TABLE_CAT")).contains(List.of(db));
    assertThat(listing(mirror.getMetaData().getTableTypes(), "TABLE_TYPE"))
        .contains(List.of("TABLE"), List.of("VIEW"));
    assertSameListing(meta -> meta.getSchemas(db, "%"), "TABLE_SCHEM");
    assertSameListing(meta -> meta.getTables(db, null, "%", null), "TABLE_NAME", "TABLE_TYPE");
    for (String table : List.of("shelf\\_item", "%")) {
      assertSameListing(
          meta -> meta.getColumns(db, null, table, "%"), "COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE");
    }
    assertSameListing(meta -> meta.getProcedures(db, null, "%"), "PROCEDURE_NAME");
    assertSameListing(meta -> meta.getProcedureColumns(db, null, "%", "%"), "COLUMN_NAME");
    assertSameListing(meta -> meta.getFunctions(db, null, "%"), "FUNCTION_NAME");
    assertSameListing(meta -> meta.getFunctionColumns(db, null, "%", "%"), "COLUMN_NAME");
  }

  @Test
  void diagramGetsKeysIndexesAndForeignKeys() throws Exception {
    String db = DB.name();
    for (String table : List.of("%", "shelf", "shelf_item")) {
      assertSameListing(meta -> meta.getPrimaryKeys(db, null, table), "COLUMN_NAME");
      assertSameListing(
          meta -> meta.getIndexInfo(db, null, table, false, true), "INDEX_NAME", "COLUMN_NAME");
      assertSameListing(meta -> meta.getImportedKeys(db, null, table), "FK_NAME", "PKTABLE_NAME");
      assertSameListing(meta -> meta.getExportedKeys(db, null, table), "FK_NAME", "FKTABLE_NAME");
    }
  }

  @Test
  void dataIsReadPageByPage() throws Exception {
    String table = "`" + DB.name() + "`.`shelf_item`";
    for (int maxRows : new int[] {200, 400}) {
      assertSame(
          connection -> {
            try (Statement statement = connection.createStatement()) {
              statement.setMaxRows(maxRows);
              statement.execute("SELECT x.* FROM " + table + " x ORDER BY id");
              ResultSet page = statement.getResultSet();
              return Arrays.asList(
                  describe(page.getMetaData()),
                  listing(page, "id", "price", "added"),
                  statement.getWarnings());
            }
          });
    }
    assertSame(connection -> SqlConsole.answer(connection, "SELECT COUNT(*) FROM " + table));
  }

  @Test
  void reloadedDriverGetsTheDataDirOnceTheOldOneHasLetGo(@TempDir Path folder) throws Exception {
    String options = "linger=0s&dataDir=" + folder;
    try (IsolatedDriver reloaded = new IsolatedDriver()) {
      try (Mirror old = new Mirror(open(jar, options))) {
        old.sync();
        assertThatThrownBy(() -> open(reloaded, options)).hasMessageContaining("in use");
      }
      try (Mirror current = new Mirror(open(reloaded, options))) {
        assertThat(current.number("SELECT COUNT(*) FROM shelf_item")).isEqualTo(500);
      }
    }
  }

  private static Connection open(IsolatedDriver driver, String options) throws SQLException {
    Properties login = new Properties();
    login.setProperty("user", MySqlServer.USER);
    login.setProperty("password", MySqlServer.PASSWORD);
    MySqlServer server = DB.server();
    return driver.connect(
        "jdbc:mzmysql://%s:%d/%s?%s".formatted(server.host(), server.port(), DB.name(), options),
        login);
  }

  private static void assertSame(Call<Connection> call) throws Exception {
    assertThat(call.on(mirror)).isEqualTo(call.on(mysql.connection()));
  }

  private static void assertSameListing(Call<DatabaseMetaData> call, String... columns)
      throws Exception {
    assertSame(connection -> listing((ResultSet) call.on(connection.getMetaData()), columns));
  }

  private static List<List<Object>> listing(ResultSet result, String... columns)
      throws SQLException {
    try (result) {
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (String column : columns) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private static List<Object> describe(ResultSetMetaData shape) throws Exception {
    String getters =
        """
        getColumnLabel getColumnName getTableName getCatalogName getSchemaName getColumnType
        getColumnTypeName getPrecision getScale getColumnDisplaySize isNullable isAutoIncrement""";
    List<Object> description = new ArrayList<>();
    for (int column = 1; column <= shape.getColumnCount(); column++) {
      for (String getter : getters.split("\\s+")) {
        description.add(
            getter
                + " "
                + ResultSetMetaData.class.getMethod(getter, int.class).invoke(shape, column));
      }
      assertThat(shape.isWritable(column)).isNotEqualTo(shape.isReadOnly(column));
    }
    return description;
  }
}
