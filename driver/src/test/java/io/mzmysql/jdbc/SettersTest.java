package io.mzmysql.jdbc;

import io.mzmysql.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettersTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final Timestamp MOMENT =
      Timestamp.from(Instant.parse("2024-07-01T22:30:15.1234567Z"));

  private interface Setter {
    void set(PreparedStatement statement) throws SQLException;
  }

  @BeforeAll
  static void createTable() throws SQLException {
    DB.run(
        "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(20), price DECIMAL(6,2), made DATETIME, KEY (name)) CHARSET utf8mb4",
        "INSERT INTO t VALUES (1, 'b', 1.50, '2024-01-01'), (2, 'a', 0.10, '2024-07-01 10:00:00'), (3, 'it''s', NULL, NULL)");
  }

  private static Object query(Connection connection, String sql, Setter setter) throws Exception {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      setter.set(statement);
      return Drivers.rows(statement.executeQuery());
    }
  }

  private static void echo(Drivers both, String what, Setter setter) {
    both.compare(what, connection -> query(connection, "SELECT ?", setter));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "useUnicode=true",
        "connectionTimeZone=Asia/Tokyo sendFractionalSecondsForTime=false",
        "connectionTimeZone=Asia/Tokyo preserveInstants=false sendFractionalSeconds=false "
      })
  void setObjectSendsWhatConnectorJSends(String options) throws Exception {
    Calendar calendar = Calendar.getInstance();
    calendar.setTime(MOMENT);
    List<Object> values =
        Arrays.asList(
            null,
            true,
            (byte) -3,
            (short) 4,
            5,
            Long.MIN_VALUE,
            1.5f,
            0.1,
            1e20,
            1e-5f,
            100.0,
            new BigDecimal("1.50"),
            new BigDecimal("1E+3"),
            new BigDecimal("0.000000001"),
            new BigInteger("18446744073709551615"),
            BigInteger.TEN.pow(25),
            "",
            "it's \\ \"é😀\"\n\0",
            "x".repeat(70_000),
            new byte[] {0, -1, 39},
            MOMENT,
            Timestamp.valueOf("2023-12-31 23:59:59.9999996"),
            Timestamp.valueOf("1000-01-01 00:00:00"),
            new Date(MOMENT.getTime()),
            new Time(MOMENT.getTime()),
            new java.util.Date(MOMENT.getTime()),
            calendar,
            MOMENT.toInstant(),
            LocalDate.of(2024, 2, 29),
            LocalTime.of(1, 2, 3, 500_000_000),
            LocalTime.NOON,
            MOMENT.toLocalDateTime(),
            LocalDateTime.of(2024, 1, 1, 0, 0),
            OffsetDateTime.parse("2024-07-01T10:00:00.5+02:00"),
            ZonedDateTime.parse("2024-07-01T10:00:00+02:00[Europe/Berlin]"),
            OffsetTime.parse("10:00:00+02:00"),
            Duration.parse("PT100H10M30S"),
            Duration.parse("-PT10H30M15S"),
            new Object());
    try (var both = new Drivers(DB, options.split(" "))) {
      for (Object value : values) {
        String what =
            value == null ? "null" : value.getClass().getName() + " #" + values.indexOf(value);
        echo(both, what, statement -> statement.setObject(1, value));
      }
    }
  }

  @Test
  void aTargetTypeConvertsTheValue() throws Exception {
    Object[][] cases = {
      {"12", Types.INTEGER},
      {12, Types.VARCHAR},
      {"1.50", Types.DECIMAL},
      {1.9, Types.BIGINT},
      {3, Types.DOUBLE},
      {"true", Types.BOOLEAN},
      {2, Types.BIT},
      {true, Types.INTEGER},
      {true, Types.VARCHAR},
      {new BigDecimal("2.345"), Types.NUMERIC},
      {new BigDecimal("2.5"), Types.CHAR},
      {"2024-01-31", Types.DATE},
      {"2024-01-31 10:00:00", Types.TIMESTAMP},
      {MOMENT, Types.DATE},
      {MOMENT, Types.TIME},
      {MOMENT, Types.TIMESTAMP},
      {LocalDate.of(2024, 1, 31), Types.TIMESTAMP},
      {MOMENT.toLocalDateTime(), Types.DATE},
      {LocalDate.of(2024, 1, 31), Types.VARCHAR},
      {MOMENT, Types.INTEGER},
      {new byte[] {1}, Types.VARBINARY},
      {null, Types.INTEGER},
      {"ab", Types.VARBINARY},
      {new UUID(1, 2), Types.VARCHAR},
      {1.9, Types.INTEGER}
    };
    try (var both = new Drivers(DB)) {
      for (Object[] pair : cases) {
        echo(
            both,
            Arrays.toString(pair),
            statement -> statement.setObject(1, pair[0], (Integer) pair[1]));
      }
      echo(
          both,
          "scale",
          statement -> statement.setObject(1, new BigDecimal("2.345"), Types.DECIMAL, 2));
    }
  }

  @Test
  void typedSettersSendWhatConnectorJSends() throws Exception {
    Calendar zone = Calendar.getInstance(TimeZone.getTimeZone("Pacific/Auckland"));
    List<Setter> setters =
        List.of(
            s -> s.setNull(1, Types.DATE),
            s -> s.setBoolean(1, false),
            s -> s.setByte(1, (byte) 1),
            s -> s.setShort(1, (short) 2),
            s -> s.setInt(1, 3),
            s -> s.setFloat(1, 0.1f),
            s -> s.setDouble(1, 1e100),
            s -> s.setBigDecimal(1, null),
            s -> s.setNString(1, "é"),
            s -> s.setBytes(1, new byte[0]),
            s -> s.setDate(1, new Date(MOMENT.getTime()), zone),
            s -> s.setTime(1, new Time(MOMENT.getTime()), zone),
            s -> s.setTimestamp(1, MOMENT, zone),
            s -> s.setBinaryStream(1, new ByteArrayInputStream(new byte[] {1, 2, 3}), 2),
            s -> s.setBlob(1, new ByteArrayInputStream(new byte[] {1, 2})),
            s -> s.setCharacterStream(1, new StringReader("abc"), 2),
            s -> s.setClob(1, new StringReader("abc")),
            s -> {
              Blob blob = s.getConnection().createBlob();
              blob.setBytes(1, new byte[] {7, 8, 9});
              blob.truncate(2);
              s.setBlob(1, blob);
            },
            s -> {
              Clob clob = s.getConnection().createClob();
              clob.setString(1, "text");
              s.setClob(1, clob);
            },
            s -> {},
            s -> s.setInt(0, 1),
            s -> s.setInt(2, 1),
            s -> {
              s.setInt(1, 1);
              s.clearParameters();
            });
    try (var both = new Drivers(DB)) {
      setters.forEach(setter -> echo(both, "setter " + setters.indexOf(setter), setter));
    }
  }

  @Test
  void aParameterActsAsALiteralInEveryClause() throws Exception {
    Object[][] cases = {
      {"SELECT name FROM t WHERE id = ?", "2abc"},
      {"SELECT name FROM t WHERE id = ?", 2.0},
      {"SELECT name FROM t WHERE id = ?", 2.5},
      {"SELECT name FROM t WHERE id = ?", null},
      {"SELECT id FROM t WHERE name = ?", "A"},
      {"SELECT id FROM t WHERE name = ? ORDER BY id", 0},
      {"SELECT id FROM t WHERE name LIKE ?", "it'%"},
      {"SELECT id FROM t WHERE name = ?", new byte[] {'A'}},
      {"SELECT id FROM t WHERE price = ?", 0.1f},
      {"SELECT price * ? FROM t WHERE id = 1", 1.5},
      {"SELECT ROUND(price, ?) FROM t WHERE id = 1", 1},
      {"SELECT id FROM t WHERE made > ?", LocalDate.of(2024, 6, 1)},
      {"SELECT made + INTERVAL ? DAY FROM t WHERE id = 1", 3},
      {"SELECT id FROM t ORDER BY id LIMIT ?", 2},
      {"SELECT id FROM t ORDER BY id LIMIT 5 OFFSET ?", 1L},
      {"SELECT id, name FROM t ORDER BY ?", 2},
      {"SELECT '?', id /* ? */ FROM t WHERE id IN (?, 3) ORDER BY id -- ?", 1},
      {"SELECT DATE_ADD(?, INTERVAL 1 DAY)", Date.valueOf("2024-01-31")},
      {"SELECT DATE_FORMAT(made, ?) FROM t WHERE id = 2", "%Y"},
      {"SELECT TIME(?)", "2024-01-01 10:00:00"}
    };
    try (var both = new Drivers(DB)) {
      for (Object[] pair : cases) {
        both.compare(
            Arrays.toString(pair),
            connection ->
                query(connection, (String) pair[0], statement -> statement.setObject(1, pair[1])));
      }
    }
  }

  @Test
  void aPreparedStatementFollowsNewValuesTypesAndSettings() throws Exception {
    try (var both = new Drivers(DB)) {
      PreparedStatement expected = both.mysql.prepareStatement("SELECT ? || 1, ? / 3");
      PreparedStatement actual = both.mirror.prepareStatement("SELECT ? || 1, ? / 3");
      both.compare(
          "count",
          expected,
          actual,
          statement -> statement.getParameterMetaData().getParameterCount());
      for (Object value : List.of(1, "0", 2.5, 1)) {
        both.compare(
            "with " + value,
            expected,
            actual,
            statement -> {
              statement.setObject(1, value);
              statement.setObject(2, value);
              return Drivers.rows(statement.executeQuery());
            });
      }
      both.compareStatements("SET sql_mode = 'PIPES_AS_CONCAT', div_precision_increment = 2");
      both.compare(
          "after SET", expected, actual, statement -> Drivers.rows(statement.executeQuery()));
      both.compare(
          "metadata before executing",
          connection ->
              connection
                  .prepareStatement("SELECT name FROM t WHERE id = ? LIMIT 1")
                  .getMetaData()
                  .getColumnTypeName(1));
    }
  }

  @Test
  void jdbcEscapesAreTranslated() throws Exception {
    try (var both = new Drivers(DB)) {
      both.compareStatements(
          "SELECT {d '2024-01-31'}, {t '10:11:12'}, {fn UCASE({fn CONCAT('a', '}')})}, '{d}'",
          "SELECT {fn CONVERT('12', SQL_INTEGER)} a, {fn convert(id, SQL_DOUBLE)} b, {fn CONVERT(made, SQL_DATE)} c FROM t ORDER BY id",
          "SELECT {fn CONVERT({fn CONCAT(id, 'x')}, SQL_VARCHAR)} a, {fn CONVERT(id, CHAR)} b FROM t ORDER BY id",
          "SELECT id FROM t WHERE made = {ts '2024-07-01 10:00:00'}",
          "SELECT {fn TIMESTAMPADD(SQL_TSI_DAY, 1, made)} FROM t WHERE id = 1",
          "SELECT a.id, b.id FROM {oj t a LEFT OUTER JOIN t b ON b.id = a.id + 2} ORDER BY 1");
      both.compare(
          "label",
          connection -> {
            ResultSet rows =
                connection.createStatement().executeQuery("SELECT {fn LCASE(name)} FROM t");
            return rows.getMetaData().getColumnLabel(1);
          });
    }
  }
}
