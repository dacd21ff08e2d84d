package io.mzmysql.replication.apply;

import io.mzmysql.replication.binlog.RowsEvent;
import io.mzmysql.replication.binlog.TableMap;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.types.BinlogReader;
import io.mzmysql.replication.types.BinlogType;
import io.mzmysql.store.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the row images of one TABLE_MAP into one reused {@link Change}. */
final class RowDecoder {
  private static final int SKIPPED = -1;
  private static final int PARTIAL_JSON = 1;

  private final TableLayout layout;
  private final Change change;

  /** These three have an element for each logged column. */
  private final BinlogType[] types;

  private final int[] positions;
  private final @Nullable BinlogReader[] readers;
  private final @Nullable CurrentRows currentRows;
  private final int[] allColumns;
  private final MirroredColumn[] textColumns;
  private final BitSet partial = new BitSet();

  private int[] beforeColumns = {};
  private int[] afterColumns = {};
  private RowsEvent.Kind kind = RowsEvent.Kind.INSERT;
  private byte[] data = {};
  private int at;
  private int end;

  /** The map must match the layout's definition. */
  RowDecoder(TableMap map, TableLayout layout) {
    this.layout = layout;
    change = new Change(layout.newRow(), layout.newRow());
    types = map.columns().stream().map(RowShape::type).toArray(BinlogType[]::new);
    allColumns = IntStream.range(0, types.length).toArray();
    positions = new int[types.length];
    readers = new BinlogReader[types.length];
    currentRows = CurrentRows.of(layout);
    Arrays.fill(positions, SKIPPED);
    List<ColumnDefinition> defined = layout.definition().columns();
    for (int i = 0; i < defined.size(); i++) {
      int logged = layout.definition().rowPosition(i);
      types[logged] = types[logged].sizedFor(defined.get(i).type());
    }
    for (int i = 0, next = 0; i < defined.size() && next < layout.columns().size(); i++) {
      MirroredColumn column = layout.columns().get(next);
      if (column.definition().id() == defined.get(i).id()) {
        int logged = layout.definition().rowPosition(i);
        positions[logged] = next++;
        readers[logged] = BinlogReader.of(column.upstream(), types[logged]);
      }
    }
    textColumns =
        layout.columns().stream().filter(MirroredColumn::asText).toArray(MirroredColumn[]::new);
  }

  void open(RowsEvent event) {
    boolean full = event.isFull();
    beforeColumns = full ? allColumns : Arrays.stream(allColumns).filter(event::inBefore).toArray();
    afterColumns = full ? allColumns : Arrays.stream(allColumns).filter(event::inAfter).toArray();
    data = event.data();
    at = event.start();
    end = event.end();
    kind = event.kind();
    change.cascades = event.hidesCascades();
  }

  /** The event's next change, which is good until the next call; null after the last. */
  @Nullable Change next() {
    while (at < end) {
      read();
      if (currentRows == null || currentRows.narrow(change)) {
        return change;
      }
    }
    return null;
  }

  private void read() {
    change.hasBefore = kind != RowsEvent.Kind.INSERT;
    change.hasAfter = kind != RowsEvent.Kind.DELETE;
    try {
      change.markWhole();
      if (change.hasBefore) {
        readImage(beforeColumns, change.before, change.notBefore);
      }
      if (change.hasAfter) {
        readAfterImage();
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new CannotFollow("a row in the binlog could not be read");
    }
    if (at > end) {
      throw new CannotFollow("a row in the binlog is shorter than the table's definition");
    }
  }

  private void readAfterImage() {
    if (kind == RowsEvent.Kind.PARTIAL_UPDATE && (data[at++] & PARTIAL_JSON) != 0) {
      readPartialBits();
    }
    readImage(afterColumns, change.after, change.notAfter);
    partial.clear();
    if (!change.hasBefore && !change.notAfter.isEmpty()) {
      fillDefaults();
    }
  }

  /** There is a bit for each JSON column of the table, whether or not the image holds it. */
  private void readPartialBits() {
    int bit = 0;
    for (int column = 0; column < types.length; column++) {
      if (types[column].code() == BinlogType.JSON) {
        partial.set(column, isSet(at, bit++));
      }
    }
    at += bitmapLength(bit);
  }

  private void readImage(int[] columns, Row row, BitSet absent) {
    int nulls = at;
    at += bitmapLength(columns.length);
    boolean mayHaveEdits = !partial.isEmpty();
    for (int i = 0; i < columns.length; i++) {
      int column = columns[i];
      BinlogReader reader = readers[column];
      if (isSet(nulls, i)) {
        if (reader != null) {
          row.setNull(positions[column]);
        }
      } else if (reader == null) {
        at = types[column].skip(data, at);
      } else if (mayHaveEdits && partial.get(column)) {
        readEdits(column);
      } else {
        at = reader.readBinlog(data, at, row, positions[column]);
      }
    }
    if (columns.length < types.length) {
      markAbsent(columns, row, absent);
    }
    for (MirroredColumn column : textColumns) {
      if (!absent.get(column.position()) && !change.edited.get(column.position())) {
        column.convertToText(row);
      }
    }
  }

  private void readEdits(int column) {
    int start = at;
    at = types[column].skip(data, at);
    change.after.setBytes(positions[column], data, start, at - start);
    change.edited.set(positions[column]);
  }

  private void markAbsent(int[] present, Row row, BitSet absent) {
    absent.set(0, layout.columns().size());
    for (int column : present) {
      if (positions[column] != SKIPPED) {
        absent.clear(positions[column]);
      }
    }
    for (int i = absent.nextSetBit(0); i >= 0; i = absent.nextSetBit(i + 1)) {
      row.setNull(i);
    }
  }

  private void fillDefaults() {
    BitSet absent = change.notAfter;
    for (int i = absent.nextSetBit(0); i >= 0; i = absent.nextSetBit(i + 1)) {
      MirroredColumn column = layout.columns().get(i);
      ColumnDefault.Constant value =
          layout
              .definition()
              .column(column.definition().id())
              .flatMap(ColumnDefinition::constantDefault)
              .orElseThrow(() -> new CannotFollow("a row image left out a computed default"));
      column.set(value.value(), change.after);
    }
    absent.clear();
  }

  private boolean isSet(int bitmap, int bit) {
    return ((data[bitmap + (bit >> 3)] >> (bit & 7)) & 1) != 0;
  }

  private static int bitmapLength(int bits) {
    return (bits + 7) >> 3;
  }
}
