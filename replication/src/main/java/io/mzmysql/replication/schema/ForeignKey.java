package io.mzmysql.replication.schema;

import java.util.List;
import java.util.function.UnaryOperator;

/** A foreign key, held by the child table. */
public record ForeignKey(
    String name,
    List<String> columns,
    TableName parent,
    List<String> parentColumns,
    Action onDelete,
    Action onUpdate) {

  /** What follows the table's name in the names that MySQL makes up. */
  public static final String NAME_INFIX = "_ibfk_";

  /** What a change of the parent row does to the child rows. */
  public enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    /** InnoDB takes it as RESTRICT. */
    SET_DEFAULT;

    public String sql() {
      return name().replace('_', ' ');
    }
  }

  public ForeignKey {
    columns = List.copyOf(columns);
    parentColumns = List.copyOf(parentColumns);
  }

  public ForeignKey withName(String newName) {
    return new ForeignKey(newName, columns, parent, parentColumns, onDelete, onUpdate);
  }

  public ForeignKey withColumns(UnaryOperator<String> rename) {
    List<String> renamed = columns.stream().map(rename).toList();
    return new ForeignKey(name, renamed, parent, parentColumns, onDelete, onUpdate);
  }

  /** Follows a change of names in a table, if that is the parent. */
  public ForeignKey following(TableName from, TableName to, UnaryOperator<String> renameColumn) {
    if (!parent.equals(from)) {
      return this;
    }
    List<String> renamed = parentColumns.stream().map(renameColumn).toList();
    return new ForeignKey(name, columns, to, renamed, onDelete, onUpdate);
  }
}
