package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.RowBytes;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.store.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;

/** One row's insert, update or delete, over a layout's stored columns. It is reused. */
final class Change {
  final Row before;
  final Row after;

  /** The columns that each image leaves out. */
  final BitSet notBefore = new BitSet();

  final BitSet notAfter = new BitSet();

  /** The JSON columns for which the after-image holds edits in place of a value. */
  final BitSet edited = new BitSet();

  boolean hasBefore;
  boolean hasAfter;

  /** Whether MySQL ran foreign-key actions for it that are not in the binlog. */
  boolean cascades;

  Change(Row before, Row after) {
    this.before = before;
    this.after = after;
  }

  static Change of(TableLayout layout, boolean deleting) {
    Change change = new Change(layout.newRow(), layout.newRow());
    change.hasBefore = true;
    change.hasAfter = !deleting;
    change.cascades = true;
    return change;
  }

  /** Whether it can be applied without reading the row. */
  boolean isWhole() {
    return notBefore.isEmpty() && notAfter.isEmpty() && edited.isEmpty();
  }

  /** Whether an update may give the column other bytes. */
  boolean mayChange(int column) {
    return !notAfter.get(column) && (notBefore.get(column) || !before.same(column, after, column));
  }

  void markWhole() {
    notBefore.clear();
    notAfter.clear();
    edited.clear();
  }

  void write(DataOutput out) throws IOException {
    out.writeBoolean(hasBefore);
    out.writeBoolean(hasAfter);
    out.writeBoolean(cascades);
    RowBytes.write(hasBefore ? before : new Row(before.width()), out);
    RowBytes.write(hasAfter ? after : new Row(after.width()), out);
    for (int column = 0; column < before.width(); column++) {
      out.writeBoolean(notBefore.get(column));
      out.writeBoolean(notAfter.get(column));
      out.writeBoolean(edited.get(column));
    }
  }

  static Change read(DataInput in) throws IOException {
    boolean hasBefore = in.readBoolean();
    boolean hasAfter = in.readBoolean();
    boolean cascades = in.readBoolean();
    Change change = new Change(RowBytes.read(in), RowBytes.read(in));
    change.hasBefore = hasBefore;
    change.hasAfter = hasAfter;
    change.cascades = cascades;
    for (int column = 0; column < change.before.width(); column++) {
      change.notBefore.set(column, in.readBoolean());
      change.notAfter.set(column, in.readBoolean());
      change.edited.set(column, in.readBoolean());
    }
    return change;
  }
}
