package io.mzmysql.store;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads entries one at a time. A value is {@code vector(column)} at {@code row(column)}, and stays
 * valid after the cursor has moved on. Columns are decoded when first asked for; on an index, the
 * row itself is looked up only for a column that the index lacks.
 */
public final class RowCursor {
  private final TableView table;
  private final Scan scan;
  private final Shape shape;
  private final List<StoredColumn> columns;
  private final boolean onIndex;

  private final @Nullable Vector[] vectors;
  private final @Nullable Block[] blocksOfVectors;
  private @Nullable Block block;
  private int row;
  private int left;

  private @Nullable Block rowBlock;
  private int rowInRowBlock;

  RowCursor(TableView table, Scan scan, Shape shape) {
    this.table = table;
    this.scan = scan;
    this.shape = shape;
    columns = table.schema().columns();
    onIndex = shape != table.shape(TableState.ROWS);
    vectors = new Vector[columns.size()];
    blocksOfVectors = new Block[columns.size()];
  }

  public boolean next() {
    rowBlock = null;
    if (left > 0) {
      left--;
      row += scan.isReverse() ? -1 : 1;
      return true;
    }
    if (!scan.next()) {
      return false;
    }
    block = scan.block();
    left = scan.to() - scan.from() - 1;
    row = scan.isReverse() ? scan.to() - 1 : scan.from();
    return true;
  }

  /** The vector with the value of a column, given by its position in the schema. */
  public Vector vector(int column) {
    Block holder = isHeld(column) ? Objects.requireNonNull(block) : rowBlock();
    Vector vector = vectors[column];
    if (vector == null || blocksOfVectors[column] != holder) {
      vector = holder.column(columns.get(column));
      vectors[column] = vector;
      blocksOfVectors[column] = holder;
    }
    return vector;
  }

  /** Where in {@link #vector} the value stands. */
  public int row(int column) {
    return isHeld(column) ? row : rowInRowBlock();
  }

  /** Fills a row of the table's width. It shares the bytes, which never change. */
  public void read(Row into) {
    for (int column = 0; column < columns.size(); column++) {
      into.set(column, vector(column), row(column));
    }
  }

  public long version() {
    return rowBlock().column(StoredColumn.VERSION).getLong(rowInRowBlock);
  }

  public boolean isDelete() {
    return StoredColumn.deletes(rowBlock().column(StoredColumn.MARK).getLong(rowInRowBlock));
  }

  private boolean isHeld(int column) {
    return !onIndex || shape.slots().slotOf(columns.get(column)) != ColumnSlots.ABSENT;
  }

  private int rowInRowBlock() {
    rowBlock();
    return rowInRowBlock;
  }

  /** The block with the whole row. */
  private Block rowBlock() {
    if (rowBlock == null) {
      rowInRowBlock = row;
      rowBlock = onIndex ? lookUp() : Objects.requireNonNull(block);
    }
    return rowBlock;
  }

  private Block lookUp() {
    List<KeyPart> parts = table.schema().key();
    Row key = new Row(parts.size());
    for (int part = 0; part < parts.size(); part++) {
      key.set(part, vector(parts.get(part).column()), row);
    }
    Scan found = table.scan(KeyRange.startingWith(key), false, Visibility.LIVE);
    while (found.next()) {
      for (rowInRowBlock = found.from(); rowInRowBlock < found.to(); rowInRowBlock++) {
        if (isSpelled(key, found.block())) {
          return found.block();
        }
      }
    }
    throw new IllegalStateException("An index lists a row that its table lacks");
  }

  /** A range finds every spelling that a collation calls equal. */
  private boolean isSpelled(Row key, Block found) {
    Shape rows = table.shape(TableState.ROWS);
    return !rows.order().isCollated()
        || rows.order().isIdentical(rows.keys(found, true), rowInRowBlock, key);
  }
}
