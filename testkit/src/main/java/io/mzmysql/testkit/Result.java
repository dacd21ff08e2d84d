package io.mzmysql.testkit;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A whole result as text. */
record Result(List<String> labels, List<List<@Nullable String>> rows) {
  private static final int ROWS_SHOWN = 3;
  private static final int CHARACTERS_SHOWN = 400;

  static Result read(ResultSet result, List<Cell> cells) throws SQLException {
    List<String> labels = new ArrayList<>();
    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
      labels.add(result.getMetaData().getColumnLabel(column));
    }
    int width = Math.min(labels.size(), cells.size());
    List<List<@Nullable String>> rows = new ArrayList<>();
    while (result.next()) {
      List<@Nullable String> row = new ArrayList<>(width);
      for (int i = 0; i < width; i++) {
        row.add(cells.get(i).read(result, i + 1));
      }
      rows.add(row);
    }
    return new Result(labels, rows);
  }

  /** How a mirror's result departs from this one, which is MySQL's. */
  Optional<String> differenceFrom(Result mirror, boolean ordered) {
    if (!labels.equals(mirror.labels)) {
      return Optional.of("MySQL labels " + labels + ", the mirror " + mirror.labels);
    }
    if (rows.equals(mirror.rows)) {
      return Optional.empty();
    }
    var missing = rowsNotIn(mirror);
    var extra = mirror.rowsNotIn(this);
    if (!missing.isEmpty() || !extra.isEmpty()) {
      return Optional.of(
          "only MySQL has " + show(missing) + "; only the mirror has " + show(extra));
    }
    return ordered ? Optional.of(firstMisplacedRow(mirror)) : Optional.empty();
  }

  private List<List<@Nullable String>> rowsNotIn(Result other) {
    Map<List<@Nullable String>, Integer> unmatched = new HashMap<>();
    other.rows.forEach(row -> unmatched.merge(row, 1, Integer::sum));
    List<List<@Nullable String>> surplus = new ArrayList<>();
    for (List<@Nullable String> row : rows) {
      if (unmatched.merge(row, -1, Integer::sum) < 0) {
        surplus.add(row);
      }
    }
    return surplus;
  }

  private String firstMisplacedRow(Result mirror) {
    int i = 0;
    while (rows.get(i).equals(mirror.rows.get(i))) {
      i++;
    }
    return "the order differs: row %d is %s in MySQL and %s in the mirror"
        .formatted(i + 1, cut(rows.get(i)), cut(mirror.rows.get(i)));
  }

  private static String show(List<List<@Nullable String>> rows) {
    return rows.size() + " rows " + rows.stream().limit(ROWS_SHOWN).map(Result::cut).toList();
  }

  private static String cut(List<@Nullable String> row) {
    String text = row.toString();
    return text.length() > CHARACTERS_SHOWN ? text.substring(0, CHARACTERS_SHOWN) + "..." : text;
  }
}
