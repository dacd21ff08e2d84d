package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredIndex;
import io.mzmysql.replication.mirror.RowHash;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.types.json.JsonDiff;
import io.mzmysql.replication.types.json.JsonStorage;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Transaction;
import io.mzmysql.store.Visibility;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies changes to one stored table. A whole change to a table with a key reads nothing. */
final class TableWriter {
  private static final int BY_KEY = -1;

  private final Writer writer;

  private final long storeId;
  private final TableLayout layout;
  private final Row found;
  private final @Nullable RowHash hash;
  private final boolean sequence;
  private final @Nullable UnindexedRows unindexed;
  private long nextRowNumber = -1;

  TableWriter(Writer writer, long storeId, TableLayout layout) {
    this.writer = writer;
    this.storeId = storeId;
    this.layout = layout;
    found = layout.newRow();

    sequence = layout.definition().options().isSequence();
    hash = layout.isMultiset() ? new RowHash(layout) : null;
    unindexed =
        hash == null || layout.hasHashIndex() ? null : new UnindexedRows(writer, storeId, layout);
  }

  /** Applies a whole change. */
  void apply(Change change) {
    apply(change, filled -> {});
  }

  /**
   * Applies a logged change, and leaves it whole.
   *
   * @param onFilled sees a partial change once it has the stored row's values
   */
  void apply(Change change, Consumer<Change> onFilled) {
    if (sequence) {
      // MariaDB logs the new state of a sequence as an insert.
      for (RowCursor rows = open(BY_KEY, KeyRange.ALL); rows.next(); ) {
        rows.read(found);
        writer.transaction().delete(storeId, found);
      }
    }
    if (change.hasBefore && (hash != null || !change.isWhole())) {
      if (!(hash == null ? findByKey(change.before, change.notBefore) : findEqual(change, hash))) {
        throw new CannotFollow("the binlog changed a row that the mirror did not have");
      }
      complete(change);
      onFilled.accept(change);
      change.markWhole();
    } else if (hash != null) {
      change.after.setLong(layout.rowNumberPosition(), takeRowNumber());
    }
    write(change);
  }

  /** Applies a whole change whose rows have their row numbers. */
  void write(Change change) {
    Transaction<MirrorState> transaction = writer.transaction();
    if (change.hasBefore) {
      transaction.delete(storeId, change.before);
    }
    if (change.hasAfter) {
      if (hash != null) {
        hash.stamp(change.after);
      }
      transaction.insert(storeId, change.after);
    }
  }

  /** Applies a whole change to a table with a key, which may already have it or later ones. */
  void overwrite(Change change) {
    if (change.hasBefore) {
      deleteAnyAt(change.before);
    }
    if (change.hasAfter) {
      deleteAnyAt(change.after);
      writer.transaction().insert(storeId, change.after);
    }
  }

  private void deleteAnyAt(Row key) {
    if (findByKey(key, new BitSet())) {
      writer.transaction().delete(storeId, found);
    }
  }

  /**
   * Visits the rows that MySQL calls equal to {@code values} in some columns. If the visitor {@code
   * mayChangeOthers}, a row is given as it is when its turn comes, if it still matches.
   */
  void forEachEqual(
      List<MirroredColumn> columns, Row values, boolean mayChangeOthers, Consumer<Row> visitor) {
    List<Integer> positions = columns.stream().map(MirroredColumn::position).toList();
    RowCursor rows = open(indexOn(positions), KeyRange.startingWith(prefix(values, positions)));
    while (rows.next()) {
      Row row = layout.newRow();
      rows.read(row);
      if (!mayChangeOthers || refresh(row, positions)) {
        visitor.accept(row);
      }
    }
  }

  private boolean refresh(Row row, List<Integer> unchanged) {
    if (!findByKey(row, new BitSet()) || !unchanged.stream().allMatch(i -> row.same(i, found, i))) {
      return false;
    }
    copyFound(row);
    return true;
  }

  private int indexOn(List<Integer> positions) {
    MirroredIndex key = layout.key();
    if (key != null && key.startsWith(positions)) {
      return BY_KEY;
    }
    return IntStream.range(0, layout.indexes().size())
        .filter(index -> layout.indexes().get(index).startsWith(positions))
        .findFirst()
        .orElseThrow(
            () ->
                new CannotFollow(
                    "a cascade compared values in a collation that is not implemented"));
  }

  private boolean findByKey(Row row, BitSet absent) {
    List<KeyPart> key = layout.schema().key();
    Row prefix = new Row(key.size());
    for (int i = 0; i < key.size(); i++) {
      if (absent.get(key.get(i).column())) {
        throw new CannotFollow("a row image lacked the table's key");
      }
      prefix.set(i, row, key.get(i).column());
    }
    for (RowCursor rows = open(BY_KEY, KeyRange.startingWith(prefix)); rows.next(); ) {
      rows.read(found);
      if (key.stream().allMatch(part -> found.same(part.column(), row, part.column()))) {
        return true;
      }
    }
    return false;
  }

  private boolean findEqual(Change change, RowHash rowHash) {
    if (!change.notBefore.isEmpty()) {
      throw new CannotFollow(
          "a row image lacked columns, and the table has no key that the mirror holds");
    }
    Row row = change.before;
    rowHash.stamp(row);
    if (unindexed != null) {
      return unindexed.find(row, found);
    }
    Row prefix = Row.ofLongs(row.getLong(layout.hashPosition()));
    // MySQL goes through a table in order. Doing so too skips the duplicates just deleted.
    Row last = Row.ofLongs(found.getLong(layout.rowNumberPosition()));
    return findEqual(row, KeyRange.of(prefix, last, false, null, true))
        || findEqual(row, KeyRange.of(prefix, null, true, last, true));
  }

  private boolean findEqual(Row row, KeyRange range) {
    for (RowCursor rows = open(layout.hashIndex(), range); rows.next(); ) {
      rows.read(found);
      if (layout.haveSameColumns(found, row)) {
        return true;
      }
    }
    return false;
  }

  /** Fills both images from the row that was found. */
  private void complete(Change change) {
    copyFound(change.before);
    if (change.hasAfter) {
      for (int i = 0; i < found.width(); i++) {
        if (change.edited.get(i)) {
          change.after.setBytes(i, edit(found.getBytes(i), change.after, i));
        } else if (change.notAfter.get(i) || i >= layout.columns().size()) {
          change.after.set(i, found, i);
        }
      }
    }
  }

  private byte[] edit(byte[] document, Row edits, int column) {
    JsonStorage storage = JsonStorage.of(layout.columns().get(column).upstream().type());
    try {
      return JsonDiff.apply(document, edits.array(column), edits.offset(column), storage);
    } catch (IllegalArgumentException e) {
      throw new CannotFollow("a partial JSON update did not fit the stored document");
    }
  }

  private void copyFound(Row into) {
    for (int i = 0; i < found.width(); i++) {
      into.set(i, found, i);
    }
  }

  private long takeRowNumber() {
    if (nextRowNumber < 0) {
      RowCursor last =
          writer.transaction().table(storeId).rows(KeyRange.ALL, true, Visibility.LATEST);
      int column = layout.rowNumberPosition();
      nextRowNumber = last.next() ? last.vector(column).getLong(last.row(column)) + 1 : 0;
    }
    return nextRowNumber++;
  }

  private RowCursor open(int index, KeyRange range) {
    TableView table = writer.transaction().table(storeId);
    return index == BY_KEY ? table.rows(range) : table.rowsByIndex(index, range, false);
  }

  private static Row prefix(Row values, List<Integer> positions) {
    Row prefix = new Row(positions.size());
    for (int i = 0; i < positions.size(); i++) {
      prefix.set(i, values, positions.get(i));
    }
    return prefix;
  }
}
