package io.mzmysql.jdbc.meta;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads a result so that two drivers' results can be compared. */
final class Results {
  private Results() {}

  /** The labels, then each row as text. */
  static List<String> lines(ResultSet result) throws SQLException {
    try (result) {
      ResultSetMetaData columns = result.getMetaData();
      List<String> labels = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        labels.add(columns.getColumnLabel(i).strip());
      }
      List<String> lines = new ArrayList<>(List.of(labels.toString()));
      while (result.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= labels.size(); i++) {
          boolean flag = columns.getColumnClassName(i).equals(Boolean.class.getName());
          // getIndexInfo does not ask MySQL for its statistics.
          if (!labels.get(i - 1).equals("CARDINALITY")) {
            line.add(flag ? String.valueOf(result.getBoolean(i)) : text(result, i));
          }
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }

  /** Connector/J leaves out a fraction of a second that is all zeros. */
  private static String text(ResultSet result, int column) throws SQLException {
    return String.valueOf(result.getString(column)).replaceFirst("(?<=:\\d\\d)\\.0+$", "");
  }
}
