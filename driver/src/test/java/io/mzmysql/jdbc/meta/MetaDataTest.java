package io.mzmysql.jdbc.meta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls both drivers, and compares. */
class MetaDataTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static DatabaseMetaData theirs;
  private static DatabaseMetaData ours;
  private static String db;

  private interface Call {
    ResultSet on(DatabaseMetaData metadata) throws SQLException;
  }

  @BeforeAll
  static void createSchema() throws SQLException {
    VariedSchema.create(DB);
    db = DB.name();
    theirs = DB.mysql().connection().getMetaData();
    ours = DB.mirror().connection().getMetaData();
  }

  private static void assertSame(Call call) throws SQLException {
    assertThat(Results.lines(call.on(ours)))
        .containsExactlyElementsOf(Results.lines(call.on(theirs)));
  }

  /** For results whose order leaves ties. */
  private static void assertSameInAnyOrder(Call call) throws SQLException {
    assertThat(Results.lines(call.on(ours)))
        .containsExactlyInAnyOrderElementsOf(Results.lines(call.on(theirs)));
  }

  @Test
  void flagsLimitsAndNamesAreConnectorJs() throws Exception {
    for (Method method : DatabaseMetaData.class.getMethods()) {
      if (method.getParameterCount() == 0
          && method.getReturnType() != ResultSet.class
          && !method.getName().matches("getDriver.*|getURL|getConnection|getUserName")) {
        assertThat(method.invoke(ours)).as(method.getName()).isEqualTo(method.invoke(theirs));
      }
    }
    assertThat(ours.getUserName()).isEqualTo(DB.mirror().value("SELECT USER()"));
    for (JDBCType from : JDBCType.values()) {
      for (JDBCType to : JDBCType.values()) {
        int a = from.getVendorTypeNumber();
        int b = to.getVendorTypeNumber();
        assertThat(ours.supportsConvert(a, b))
            .as("%s to %s", from, to)
            .isEqualTo(theirs.supportsConvert(a, b));
      }
    }
  }

  @Test
  void urlNamesTheDialectAndOpensWithThePassword() throws SQLException {
    assertThat(ours.getURL())
        .startsWith("jdbc:mzmysql:")
        .contains(":mysql:")
        .doesNotContain(MySqlServer.PASSWORD);
    try (Mirror again = Mirror.open(ours.getURL() + "&password=" + MySqlServer.PASSWORD)) {
      assertThat(again.connection().getCatalog()).isEqualTo(db);
    }
  }

  @ParameterizedTest
  @CsvSource(
      nullValues = "null",
      value = {
        "%,%",
        "null,null",
        "every\\_type,T_",
        "_hild,ID",
        "CHILD,%",
        "`parent`,%",
        "Odd%,a\\%b",
        "'',%"
      })
  void tablesAndColumnsMatchPatternsAlike(String table, String column) throws SQLException {
    assertSame(m -> m.getTables(db, null, table, null));
    assertSame(m -> m.getTables(db, "ignored", table, new String[] {"view", "unknown"}));
    assertSame(m -> m.getColumns(db, null, table, column));
  }

  @Test
  void keysAndIndexesAreConnectorJs() throws SQLException {
    for (String table : VariedSchema.NAMES) {
      assertSame(m -> m.getPrimaryKeys(db, null, table));
      assertSame(m -> m.getIndexInfo(db, null, table, false, true));
      assertSame(m -> m.getIndexInfo(db, null, table, true, false));
      assertSameInAnyOrder(m -> m.getImportedKeys(db, null, table));
      assertSameInAnyOrder(m -> m.getExportedKeys(db, null, table));
      assertSameInAnyOrder(m -> m.getCrossReference(db, null, table, db, null, "child"));
      assertSameInAnyOrder(m -> m.getBestRowIdentifier(db, null, table, 0, true));
      assertSameInAnyOrder(m -> m.getVersionColumns(db, null, table));
    }
    assertSame(m -> m.getImportedKeys(db, null, "%"));
    assertThatThrownBy(() -> ours.getPrimaryKeys(db, null, null))
        .hasFieldOrPropertyWithValue("SQLState", "S1009");
  }

  @Test
  void fixedAndEmptyListsAreConnectorJs() throws SQLException {
    assertSame(DatabaseMetaData::getTypeInfo);
    assertSame(DatabaseMetaData::getTableTypes);
    assertSame(DatabaseMetaData::getSchemas);
    assertSame(DatabaseMetaData::getClientInfoProperties);
    assertSame(m -> m.getProcedures(db, null, "%"));
    assertSame(m -> m.getProcedureColumns(db, null, "%", "%"));
    assertSame(m -> m.getFunctions(db, null, "%"));
    assertSame(m -> m.getFunctionColumns(db, null, "%", "%"));
    assertSame(m -> m.getTablePrivileges(db, null, "%"));
    assertSame(m -> m.getColumnPrivileges(db, null, "child", "%"));
    assertSame(m -> m.getUDTs(db, null, "%", null));
    assertSame(m -> m.getSuperTypes(db, null, "%"));
    assertSame(m -> m.getSuperTables(db, null, "%"));
    assertSame(m -> m.getAttributes(db, null, "%", "%"));
    assertSame(m -> m.getPseudoColumns(db, null, "%", "%"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tinyInt1isBit=true", "transformedBitIsBoolean=true", "yearIsDateType=true"})
  void typeMappingOptionsChangeColumnsAlike(String option) throws SQLException {
    try (Session mysql = DB.connect("tinyInt1isBit=true", option);
        Mirror mirror = DB.openMirror("tinyInt1isBit=true", option)) {
      assertThat(
              Results.lines(
                  mirror.connection().getMetaData().getColumns(db, null, "every_type", "%")))
          .containsExactlyElementsOf(
              Results.lines(
                  mysql.connection().getMetaData().getColumns(db, null, "every_type", "%")));
    }
  }

  @Test
  void onlyMirroredDatabasesTablesAndColumnsAreListed() throws SQLException {
    try (Mirror mirror = DB.openMirror("includeTables=child", "excludeColumns=child.code")) {
      DatabaseMetaData metadata = mirror.connection().getMetaData();
      assertThat(Results.lines(metadata.getCatalogs()))
          .containsExactlyInAnyOrder("[TABLE_CAT]", db, "information_schema");
      assertThat(Results.lines(metadata.getTables(null, null, "%", new String[] {"TABLE", "VIEW"})))
          .hasSize(2);
      assertThat(Results.lines(metadata.getColumns(db, null, "%", "%")).toString())
          .contains("boss")
          .doesNotContain("code");
      assertThat(mirror.rows("SHOW CREATE TABLE child").toString())
          .contains("child_ibfk_1")
          .doesNotContain("code");
    }
  }
}
