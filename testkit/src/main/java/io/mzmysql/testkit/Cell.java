package io.mzmysql.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one column of the current row as text. */
interface Cell {
  Pattern ZERO_FRACTION = Pattern.compile("\\.0+$");

  @Nullable String read(ResultSet row, int column) throws SQLException;

  /** Readers that give each value as the driver prints it. */
  static List<Cell> exact(ResultSetMetaData shape) throws SQLException {
    List<Cell> cells = new ArrayList<>();
    for (int column = 1; column <= shape.getColumnCount(); column++) {
      boolean binary = shape.getColumnClassName(column).equals(byte[].class.getName());
      cells.add(binary ? Cell::hex : ResultSet::getString);
    }
    return cells;
  }

  /**
   * Readers that give the same text for the same value from either driver. MySQL sends six digits
   * of a FLOAT, and a sum of DOUBLEs depends on the order of the rows.
   */
  static List<Cell> comparable(ResultSetMetaData shape, boolean connectorJ) throws SQLException {
    List<Cell> cells = exact(shape);
    for (int i = 0; i < cells.size(); i++) {
      cells.set(
          i,
          switch (shape.getColumnType(i + 1)) {
            case Types.BINARY, Types.LONGVARBINARY -> Cell::hex;
            case Types.REAL -> rounded(6);
            case Types.DOUBLE -> rounded(12);
            case Types.DATE, Types.TIME, Types.TIMESTAMP ->
                withoutZeroFraction(connectorJ ? Cell::asSent : ResultSet::getString);
            default -> cells.get(i);
          });
    }
    return cells;
  }

  private static @Nullable String hex(ResultSet row, int column) throws SQLException {
    byte[] bytes = row.getBytes(column);
    return bytes == null ? null : HexFormat.of().formatHex(bytes);
  }

  /** Connector/J's getString reformats a temporal value, or fails on it. */
  private static @Nullable String asSent(ResultSet row, int column) throws SQLException {
    byte[] bytes = row.getBytes(column);
    return bytes == null ? row.getString(column) : new String(bytes, US_ASCII);
  }

  private static Cell rounded(int digits) {
    MathContext precision = new MathContext(digits);
    return (row, column) -> {
      BigDecimal value = new BigDecimal(row.getDouble(column), precision);
      return row.wasNull() ? null : value.stripTrailingZeros().toString();
    };
  }

  private static Cell withoutZeroFraction(Cell cell) {
    return (row, column) -> {
      String text = cell.read(row, column);
      return text == null ? null : ZERO_FRACTION.matcher(text).replaceFirst("");
    };
  }
}
