package io.mzmysql.jdbc.declare;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.types.MySqlType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a table of {@code CREATE TABLE ... FROM SOURCE} was made with.
 *
 * @param columns empty until the statement commits
 * @param failure the upstream change that has failed the table for good
 */
public record Pin(
    List<String> text, List<String> excluded, List<Column> columns, @Nullable String failure) {
  /**
   * A pinned column.
   *
   * @param type what of its type must stay as it is
   */
  public record Column(String name, String type) {}

  public static Pin asking(List<String> text, List<String> excluded) {
    return new Pin(text, excluded, List.of(), null);
  }

  public boolean excludes(String column) {
    return holds(excluded, column);
  }

  /** This pin with the columns that the table has now. */
  public Pin takenFrom(TableLayout layout) {
    List<Column> taken =
        layout.columns().stream()
            .filter(column -> !excludes(column.name()))
            .map(column -> new Column(column.name(), mappedType(column)))
            .toList();
    return new Pin(text, excluded, taken, null);
  }

  public Pin failed(String cause) {
    return new Pin(text, excluded, columns, cause);
  }

  /** Why the layout cannot serve these columns; null if it can. */
  public @Nullable String conflictWith(TableLayout layout) {
    for (Column pinned : columns) {
      MirroredColumn column = layout.column(pinned.name);
      if (column == null) {
        return lost(pinned.name);
      }
      if (!mappedType(column).equals(pinned.type)) {
        return "the type of its column %s changed upstream from %s to %s"
            .formatted(pinned.name, pinned.type, mappedType(column));
      }
    }
    return null;
  }

  /** Finds a column that one statement has dropped and added again; null if there is none. */
  public @Nullable String replacedBetween(TableLayout before, TableLayout after) {
    return columns.stream()
        .map(Column::name)
        .filter(name -> !columnId(before, name).equals(columnId(after, name)))
        .map(Pin::lost)
        .findFirst()
        .orElse(null);
  }

  /** The pinned columns that the layout has, in their first order. */
  public List<MirroredColumn> served(TableLayout layout) {
    return columns.stream()
        .map(pinned -> layout.column(pinned.name))
        .filter(Objects::nonNull)
        .map(column -> holds(text, column.name()) ? column.asServedText() : column)
        .toList();
  }

  private static Optional<Integer> columnId(TableLayout layout, String name) {
    return layout.definition().column(name).map(ColumnDefinition::id);
  }

  private static String lost(String column) {
    return "its column %s was dropped, renamed or revoked upstream".formatted(column);
  }

  /** Labels, display widths, collations and the sizes of TEXT and BLOB do not count. */
  private String mappedType(MirroredColumn column) {
    MySqlType type = column.type();
    String kind =
        holds(text, column.name())
            ? "TEXT"
            : type.kind() + size(type) + (type.unsigned() ? " UNSIGNED" : "");
    return kind.toLowerCase(Locale.ROOT);
  }

  private static String size(MySqlType type) {
    return switch (type.kind()) {
      case CHAR, VARCHAR, BINARY, VARBINARY, BIT -> "(" + type.length() + ")";
      case DECIMAL -> "(" + type.precision() + "," + type.scale() + ")";
      case TIME, DATETIME, TIMESTAMP -> "(" + type.scale() + ")";
      default -> "";
    };
  }

  private static boolean holds(List<String> names, String column) {
    return names.stream().anyMatch(name -> NameCase.same(name, column));
  }
}
