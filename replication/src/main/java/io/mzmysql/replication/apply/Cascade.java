package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.CascadeGraph;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.store.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One foreign key's action, resolved against the layouts of its parent and its child. */
final class Cascade {
  private final CascadeGraph.Link link;
  private final TableLayout child;
  private final List<MirroredColumn> parentColumns;
  private final List<MirroredColumn> childColumns;
  private final boolean comparable;
  private final Set<TableName> reachOfDelete;
  private final Set<TableName> reachOfUpdate;

  Cascade(
      CascadeGraph.Link link, @Nullable TableLayout parent, TableLayout child, CascadeGraph graph) {
    this.link = link;
    this.child = child;
    parentColumns = parent == null ? List.of() : columns(parent, link.key().parentColumns());
    childColumns = columns(child, link.key().columns());
    comparable =
        parent != null
            && !parentColumns.isEmpty()
            && parentColumns.size() == childColumns.size()
            && IntStream.range(0, childColumns.size())
                .allMatch(
                    i ->
                        storedAlike(parentColumns.get(i), childColumns.get(i))
                            && knowsPadding(parent, parentColumns.get(i), childColumns.get(i)));
    reachOfDelete = graph.reach(link, true);
    reachOfUpdate = graph.reach(link, false);
  }

  /** The columns of the names, or none if one of them is not stored. */
  static List<MirroredColumn> columns(TableLayout layout, List<String> names) {
    List<MirroredColumn> columns =
        names.stream().map(layout::column).filter(Objects::nonNull).toList();
    return columns.size() == names.size() ? columns : List.of();
  }

  private static boolean storedAlike(MirroredColumn parent, MirroredColumn child) {
    MySqlType a = parent.upstream().type();
    MySqlType b = child.upstream().type();
    if (parent.asText() || child.asText()) {
      return parent.asText() && child.asText() && a.equals(b);
    }
    if (a.isText() && b.isText()) {
      return a.collation() == b.collation()
          && (a.kind() == b.kind() || a.collation().padsWithSpaces());
    }
    boolean sized = a.kind() == MySqlType.Kind.DECIMAL || a.kind() == MySqlType.Kind.BINARY;
    return a.kind() == b.kind() && a.scale() == b.scale() && (!sized || a.length() == b.length());
  }

  private static boolean keepsPadding(MirroredColumn parent, MirroredColumn child) {
    return parent.type().kind() == MySqlType.Kind.CHAR
        && child.type().kind() == MySqlType.Kind.VARCHAR;
  }

  private static boolean knowsPadding(
      TableLayout table, MirroredColumn parent, MirroredColumn child) {
    return !keepsPadding(parent, child)
        || (parent.type().characterSet().encode(" ").length == 1
            && !"REDUNDANT".equals(table.definition().options().settings().get("ROW_FORMAT")));
  }

  TableName child() {
    return link.child();
  }

  String foreignKey() {
    return link.key().name();
  }

  /** Every table that the action on this change can touch. */
  Set<TableName> reach(Change parent) {
    return parent.hasAfter ? reachOfUpdate : reachOfDelete;
  }

  boolean reaches(TableName table) {
    return reachOfDelete.contains(table) || reachOfUpdate.contains(table);
  }

  /** False if the parent's change is sure to leave the children alone. */
  boolean mayFire(Change parent) {
    if (!parent.hasBefore || !parent.cascades || !link.actsOn(!parent.hasAfter)) {
      return false;
    }
    boolean changed = !parent.hasAfter || parentColumns.isEmpty();
    for (int i = 0; i < parentColumns.size(); i++) {
      int at = parentColumns.get(i).position();
      if (!parent.notBefore.get(at) && parent.before.isNull(at)) {
        return false;
      }
      // InnoDB cascades any change of the bytes, even between spellings that compare equal.
      changed |= parent.mayChange(at);
    }
    return changed;
  }

  /**
   * What happens to the children, as a change that has only the key's columns; null if the parent's
   * change does not tell.
   */
  @Nullable Change effect(Change parent) {
    if (!comparable) {
      return null;
    }
    boolean deleting = !parent.hasAfter;
    boolean follows = !deleting && link.action(false) == ForeignKey.Action.CASCADE;
    Change effect = Change.of(child, link.deletes(deleting));
    for (int i = 0; i < parentColumns.size(); i++) {
      int from = parentColumns.get(i).position();
      if (parent.notBefore.get(from)) {
        return null;
      }
      take(parent.before, from, effect.before, childColumns.get(i));
      if (follows) {
        Row source = parent.notAfter.get(from) ? parent.before : parent.after;
        take(source, from, effect.after, childColumns.get(i));
        pad(parentColumns.get(i), effect.after, childColumns.get(i));
      }
    }
    return effect;
  }

  /** InnoDB passes CHAR(n) on as it stores it, with spaces up to n bytes. */
  private static void pad(MirroredColumn parent, Row row, MirroredColumn child) {
    if (keepsPadding(parent, child) && !row.isNull(child.position())) {
      byte[] text = row.getBytes(child.position());
      byte[] padded = Arrays.copyOf(text, Math.max(text.length, parent.type().precision()));
      Arrays.fill(padded, text.length, padded.length, (byte) ' ');
      row.setBytes(child.position(), padded);
    }
  }

  private static void take(Row parent, int from, Row child, MirroredColumn column) {
    child.set(column.position(), parent, from);
    if (column.type().kind() == MySqlType.Kind.CHAR
        && column.codec().get(child, column.position()) instanceof String text) {
      int end = text.length();
      while (end > 0 && text.charAt(end - 1) == ' ') {
        end--;
      }
      column.codec().set(text.substring(0, end), child, column.position());
    }
  }
}
