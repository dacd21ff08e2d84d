package io.mzmysql.samples;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs SQL on the mirror and prints it with its result. */
record Screen(Connection mirror, PrintStream out) {
  void heading(String text) {
    out.printf("%n== %s%n", text);
  }

  void show(String sql) throws SQLException {
    out.printf("%nmirror> %s%n", sql);
    try (Statement statement = mirror.createStatement()) {
      if (statement.execute(sql)) {
        print(lines(statement.getResultSet()));
      }
    }
  }

  /** Prints the copy's progress until it ends. System tables answer at once, also during a copy. */
  void showCopyProgress() throws SQLException, InterruptedException {
    String sql =
        """
        SELECT SUM(status = 'copying'), SUM(rows_copied), SUM(rows_estimated)
        FROM mz_internal.mz_table_statuses""";
    long shown = 0;
    while (true) {
      try (Statement statement = mirror.createStatement();
          ResultSet progress = statement.executeQuery(sql)) {
        progress.next();
        if (progress.getLong(2) > shown) {
          shown = progress.getLong(2);
          out.printf("%,12d rows copied of about %,d%n", shown, progress.getLong(3));
        }
        if (progress.getLong(1) == 0) {
          return;
        }
      }
      Thread.sleep(50);
    }
  }

  private static List<String[]> lines(ResultSet result) throws SQLException {
    String[] labels = new String[result.getMetaData().getColumnCount()];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = result.getMetaData().getColumnLabel(i + 1);
    }
    List<String[]> lines = new ArrayList<>();
    lines.add(labels);
    while (result.next()) {
      String[] values = new String[labels.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = Objects.requireNonNullElse(result.getString(i + 1), "NULL");
      }
      lines.add(values);
    }
    return lines;
  }

  private void print(List<String[]> lines) {
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < lines.get(0).length; i++) {
      int column = i;
      int width = lines.stream().mapToInt(line -> line[column].length()).max().orElseThrow();
      format.append("  %-").append(width).append('s');
    }
    lines.forEach(
        line -> out.println(format.toString().formatted((Object[]) line).stripTrailing()));
  }
}
