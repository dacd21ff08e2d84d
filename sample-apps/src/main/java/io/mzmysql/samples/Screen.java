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

  /** Draws the copy's progress until it ends. System tables answer at once, also during a copy. */
  void showCopyProgress() throws SQLException, InterruptedException {
    String sql =
        """
        SELECT SUM(status = 'copying'), SUM(rows_copied), SUM(rows_estimated)
        FROM mz_internal.mz_table_statuses""";
    while (true) {
      try (Statement statement = mirror.createStatement();
          ResultSet progress = statement.executeQuery(sql)) {
        progress.next();
        boolean done = progress.getLong(1) == 0;
        drawBar(progress.getLong(2), progress.getLong(3), done);
        if (done) {
          out.println();
          return;
        }
      }
      Thread.sleep(50);
    }
  }

  /** The total is MySQL's estimate, so the bar is full only when the copy is done. */
  private void drawBar(long copied, long estimated, boolean done) {
    int percent = done ? 100 : (int) Math.min(99, 100 * copied / Math.max(1, estimated));
    out.printf("\r[%-25s] %3d%% %,d rows copied", "#".repeat(percent / 4), percent, copied);
    out.flush();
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
