package io.mzmysql.sql.function;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * What a query of one column gave: its type and values, or an error.
 *
 * @param type the type's name in Connector/J; for an error, its code
 */
record Outcome(String type, List<String> values) {
  static final Outcome REFUSED = new Outcome("refused", List.of());

  /** Libraries differ in the last bit of functions such as SIN. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(12);

  /** Runs a query. */
  interface Query {
    ResultSet run() throws SQLException;
  }

  static Outcome of(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return of(() -> statement.executeQuery(sql));
    }
  }

  static Outcome of(Query query) {
    try (ResultSet rows = query.run()) {
      String type =
          rows.getMetaData()
              .getColumnTypeName(1)
              .replaceAll("ENUM|SET", "CHAR")
              .replaceAll("MEDIUM(?=TEXT|BLOB)|LONG", "");
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(text(rows.getBytes(1), type));
      }
      return new Outcome(type, values);
    } catch (SQLException e) {
      return "0A000".equals(e.getSQLState()) ? REFUSED : error(e.getErrorCode());
    }
  }

  static Outcome error(int code) {
    return new Outcome("error " + code, List.of());
  }

  static String text(byte[] sent, String type) {
    if (sent == null) {
      return "NULL";
    }
    if (type.matches(".*(BINARY|BLOB|BIT|GEOMETRY|VECTOR)")) {
      return "0x" + HexFormat.of().formatHex(sent);
    }
    String text = new String(sent, StandardCharsets.UTF_8);
    return type.startsWith("DOUBLE") && text.length() > DOUBLE_DIGITS.getPrecision()
        ? new BigDecimal(text).round(DOUBLE_DIGITS).stripTrailingZeros().toString()
        : "'" + text + "'";
  }

  boolean failed() {
    return type.startsWith("error") || equals(REFUSED);
  }

  @Override
  public String toString() {
    return type + " " + values;
  }
}
