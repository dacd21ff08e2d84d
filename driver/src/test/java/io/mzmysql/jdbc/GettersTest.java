package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GettersTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  /** A type on each line, then its values. */
  private static final List<String[]> COLUMNS =
      """
      TINYINT | -128 | 127 | 0 | -1
      TINYINT(1) | 0 | 1 | 2 | -1 | -5
      TINYINT UNSIGNED | 255 | 1
      SMALLINT | -32768 | 300
      SMALLINT UNSIGNED | 65535
      MEDIUMINT | -8388608
      MEDIUMINT UNSIGNED | 16777215
      INT | -2147483648 | 2147483647 | 7
      INT(6) ZEROFILL | 42 | 4294967295
      BIGINT | -9223372036854775808 | 9223372036854775807 | 5
      BIGINT UNSIGNED | 18446744073709551615 | 9223372036854775808 | 3
      DECIMAL(10,2) | -1.00 | 127.99 | 0 | 12345678.90 | -0.5
      DECIMAL(40,10) | 0 | 0.0000000001 | 123456789012345678901234567890.5
      DECIMAL(5,0) UNSIGNED | 99999 | 1
      DECIMAL(6,2) ZEROFILL | 1.5
      FLOAT | 1.2345678 | -1 | 16777215 | 1e30 | 0.1
      FLOAT(7,3) | 1.2345
      DOUBLE | 0.1 | 1e300 | -2.5 | 100 | 1e-7 | 2147483647.5
      DOUBLE(10,2) UNSIGNED | 3.14159
      BIT(1) | 0 | 1
      BIT(8) | 200 | 65
      BIT(33) | 4294967296 | 4000000000
      BIT(64) | 18446744073709551615 | 1
      YEAR | 2024 | 0 | 1901
      DATE | '2024-02-29' | '0000-00-00' | '2020-00-15' | '1000-01-01' | '9999-12-31' | '1582-10-10'
      TIME | '12:34:56' | '-01:02:03' | '838:59:59' | '24:00:00' | '00:00:00'
      TIME(3) | '23:59:59.999' | '-00:00:00.5'
      DATETIME | '2024-03-31 02:30:00' | '2024-10-27 02:30:00' | '0000-00-00' | '1000-01-01 01:02:03' | '1890-06-01 12:00:00'
      DATETIME(6) | '2024-07-01 23:59:59.999999' | '2021-02-00 10:00:00.5'
      TIMESTAMP(3) NULL | '2024-07-01 12:00:00.25' | '0000-00-00' | '1970-01-02 00:00:00'
      CHAR(5) | 'ab' | '' | '1' | 'Y' | 'false' | 'é'
      VARCHAR(40) | '42' | '-7.9' | '1e3' | ' 5' | 'text' | '99999999999999999999' | '2024-01-31' | '10:11:12.5' | '2024-01-31 10:11:12' | '123e4567-e89b-12d3-a456-426614174000' | 'http://localhost/a'
      VARCHAR(10) CHARACTER SET latin1 | 'é' | '3'
      VARCHAR(10) COLLATE utf8mb4_bin | '😀'
      TINYTEXT | 'a'
      TEXT | '12'
      MEDIUMTEXT | 'b'
      LONGTEXT | 'c'
      BINARY(16) | x'00112233445566778899aabbccddeeff'
      VARBINARY(8) | '17' | ''
      TINYBLOB | 'a'
      BLOB | '1.5'
      MEDIUMBLOB | x'c3a9'
      LONGBLOB | 'true'
      ENUM('small','7') | 'small' | 2
      SET('a','b') | 'a,b' | ''
      JSON | '{"a": [1, 2.5]}' | '5' | 'true' | '"x"'
      POINT | POINT(1, 2)
      """
          .lines()
          .map(line -> line.split(" \\| "))
          .toList();

  private static final String ALL = "SELECT * FROM t ORDER BY id";

  @BeforeAll
  static void createOneColumnOfEachType() throws SQLException {
    var columns =
        new StringJoiner(
            ", ", "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, ", ") CHARSET utf8mb4");
    COLUMNS.forEach(column -> columns.add("`" + column[0] + "` " + column[0]));
    DB.run("SET sql_mode = ''", columns.toString());
    int most = COLUMNS.stream().mapToInt(column -> column.length).max().orElseThrow();
    for (int row = 1; row <= most; row++) {
      var values = new StringJoiner(", ", "INSERT INTO t VALUES (NULL, ", ")");
      for (String[] column : COLUMNS) {
        values.add(row < column.length ? column[row] : "NULL");
      }
      DB.run(values.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "useUnicode=true",
        "tinyInt1isBit=false yearIsDateType=false zeroDateTimeBehavior=CONVERT_TO_NULL connectionTimeZone=Europe/Berlin",
        "transformedBitIsBoolean=true zeroDateTimeBehavior=ROUND jdbcCompliantTruncation=false padCharsWithSpace=true",
        "serverTimezone=GMT%2B8 forceConnectionTimeZoneToSession=true treatMysqlDatetimeAsTimestamp=true",
        "connectionTimeZone=Asia/Tokyo preserveInstants=false emptyStringsConvertToZero=false blobsAreStrings=true",
        "connectionTimeZone=SERVER sessionVariables=time_zone='-03:00'"
      })
  void everyGetterOnEveryTypeGivesWhatConnectorJGives(String options) throws Exception {
    try (var both = new Drivers(DB, options.split(" "))) {
      ResultSet expected = both.mysql.createStatement().executeQuery(ALL);
      ResultSet actual = both.mirror.createStatement().executeQuery(ALL);
      ResultSetMetaData shape = expected.getMetaData();
      while (expected.next()) {
        assertThat(actual.next()).isTrue();
        for (int i = 1; i <= shape.getColumnCount(); i++) {
          if (expected.getBytes(i) == null && !expected.isLast()) {
            continue;
          }
          String cell = shape.getColumnLabel(i) + " in row " + expected.getRow();
          getters(i, shape)
              .forEach(
                  (name, getter) -> both.compare(name + " of " + cell, expected, actual, getter));
        }
      }
      compareMetadata(both, ALL);
    }
  }

  private static Map<String, Drivers.Use<ResultSet>> getters(int i, ResultSetMetaData shape)
      throws SQLException {
    Map<String, Drivers.Use<ResultSet>> getters = new LinkedHashMap<>();
    List<String> names =
        new ArrayList<>(
            List.of(
                "Object",
                "Boolean",
                "Byte",
                "Short",
                "Int",
                "Long",
                "Float",
                "Double",
                "BigDecimal",
                "Bytes",
                "Date",
                "Time",
                "Timestamp",
                "BinaryStream",
                "AsciiStream",
                "Blob"));
    List<Class<?>> classes =
        new ArrayList<>(
            List.of(
                Integer.class,
                long.class,
                Boolean.class,
                BigDecimal.class,
                LocalDate.class,
                LocalTime.class,
                LocalDateTime.class,
                OffsetDateTime.class,
                OffsetTime.class,
                ZonedDateTime.class,
                Duration.class,
                Calendar.class,
                java.util.Date.class,
                StringBuilder.class));
    // The text of temporal values is MySQL's, which the next test checks.
    if (!Set.of(Types.DATE, Types.TIME, Types.TIMESTAMP).contains(shape.getColumnType(i))) {
      names.addAll(List.of("String", "Clob", "URL"));
      classes.addAll(List.of(String.class, BigInteger.class));
    }
    // Connector/J reads the UUID of a binary value from the start of the row.
    if (shape.getColumnLabel(i).equals("VARCHAR(40)")) {
      classes.add(UUID.class);
    }
    if (shape.getColumnClassName(i).equals("java.lang.String")
        && !shape.getColumnLabel(i).contains("B")) {
      names.add("CharacterStream");
    }
    for (String name : names) {
      getters.put(
          "get" + name,
          rows ->
              List.of(
                  Drivers.show(call(ResultSet.class.getMethod("get" + name, int.class), rows, i)),
                  rows.wasNull()));
    }
    classes.forEach(type -> getters.put(type.getName(), rows -> rows.getObject(i, type)));
    Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("America/New_York"));
    getters.put("getDate with a calendar", rows -> rows.getDate(i, calendar));
    getters.put("getTime with a calendar", rows -> rows.getTime(i, calendar));
    getters.put("getTimestamp with a calendar", rows -> rows.getTimestamp(i, calendar));
    return getters;
  }

  @Test
  void serverPreparedStatementsGiveEveryDigitOfAFloat() throws Exception {
    try (var both = new Drivers(DB, "useServerPrepStmts=true")) {
      String sql = "SELECT `FLOAT`, `FLOAT(7,3)`, `DOUBLE(10,2) UNSIGNED` FROM t ORDER BY id";
      both.compare(
          "prepared", connection -> Drivers.rows(connection.prepareStatement(sql).executeQuery()));
      both.compareStatements(sql);
    }
  }

  @Test
  void getStringOfATemporalValueIsMysqlsText() throws Exception {
    String sql =
        "SELECT `YEAR`, `DATE`, `TIME`, `TIME(3)`, `DATETIME`, `DATETIME(6)`, `TIMESTAMP(3) NULL` FROM t ORDER BY id";
    try (var both = new Drivers(DB)) {
      ResultSet expected = both.mysql.createStatement().executeQuery(sql);
      ResultSet actual = both.mirror.createStatement().executeQuery(sql);
      while (expected.next() && actual.next()) {
        for (int i = 1; i <= 7; i++) {
          byte[] sent = expected.getBytes(i);
          assertThat(actual.getString(i))
              .isEqualTo(sent == null ? null : new String(sent, "US-ASCII"));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "useUnicode=true",
        "useOldAliasMetadataBehavior=true",
        "useColumnNamesInFindColumn=true"
      })
  void columnsAreNamedAndFoundAsByConnectorJ(String option) throws Exception {
    String sql = "SELECT id AS Number, x.`INT`, `TEXT` AS `int`, id FROM t AS x";
    try (var both = new Drivers(DB, option)) {
      compareMetadata(both, sql);
      for (String label :
          List.of(
              "number", "NUMBER", "Int", "int", "id", "x.id", "x.Number", "t.id", "TEXT", "none")) {
        both.compare(
            label, connection -> connection.createStatement().executeQuery(sql).findColumn(label));
      }
    }
  }

  @Test
  void computedColumnsHaveConnectorJsClasses() throws Exception {
    for (String option :
        List.of("functionsNeverReturnBlobs=false", "functionsNeverReturnBlobs=true")) {
      try (var both = new Drivers(DB, option)) {
        both.compareStatements(
            "SELECT 1, -1, 1.50, 1e0, 'a', NULL, 1 = 1, 1 / 2, 18446744073709551615, UNHEX('41')",
            "SELECT COUNT(*), SUM(`INT`), AVG(`TINYINT`), MAX(`SMALLINT`), MIN(`TIME(3)`) IS NULL, MAX(`DATE`) FROM t",
            "SELECT YEAR(`DATE`), `INT` + 1, CONCAT(`TEXT`, 'x'), DATE(`DATETIME`), `TINYINT(1)`, `BIT(1)` FROM t WHERE id = 1");
      }
    }
  }

  private static void compareMetadata(Drivers both, String sql) throws SQLException {
    ResultSetMetaData expected = both.mysql.createStatement().executeQuery(sql).getMetaData();
    ResultSetMetaData actual = both.mirror.createStatement().executeQuery(sql).getMetaData();
    // A mirror's columns are never writable.
    List<Method> methods =
        Arrays.stream(ResultSetMetaData.class.getDeclaredMethods())
            .filter(
                method ->
                    method.getParameterCount() == 1
                        && !method.getName().matches(".*(Writable|ReadOnly)"))
            .toList();
    for (int i = 1; i <= expected.getColumnCount(); i++) {
      int column = i;
      for (Method method : methods) {
        both.compare(
            method.getName() + " of " + expected.getColumnLabel(i),
            expected,
            actual,
            shape -> call(method, shape, column));
      }
    }
  }

  private static Object call(Method method, Object target, int column) throws Exception {
    try {
      return method.invoke(target, column);
    } catch (java.lang.reflect.InvocationTargetException e) {
      throw (Exception) e.getCause();
    }
  }
}
