package io.mzmysql.replication.binlog;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Changed rows of one table, as a slice of undecoded row images. Valid only during the call. */
public final class RowsEvent {
  /** What happened to the rows. */
  public enum Kind {
    /** Each row is an after image. */
    INSERT,
    /** Each row is a before image, then an after image. */
    UPDATE,
    /** Each row is a before image. */
    DELETE,
    /** As {@link #UPDATE}, with value options ahead of each after image: partial JSON. */
    PARTIAL_UPDATE
  }

  private static final int NO_FOREIGN_KEY_CHECKS = 0x02;
  private static final int CASCADES_LOGGED = 0x10;

  private Kind kind = Kind.INSERT;
  private @Nullable TableMap table;
  private int flags;
  private boolean oversized;
  private byte[] data = {};
  private int beforeColumns;
  private int afterColumns;
  private int start;
  private int end;

  RowsEvent() {}

  /** Reads the body that follows the table id. */
  void read(
      Kind eventKind, TableMap eventTable, boolean hasExtraData, boolean tooLarge, Cursor body) {
    oversized = tooLarge;
    kind = eventKind;
    table = eventTable;
    flags = body.u16();
    if (hasExtraData) {
      body.skip(body.u16() - 2);
    }
    if (body.packed() != eventTable.columnCount()) {
      throw new UnreadableEventException("a row event and its table map differ in width");
    }
    int bitmapLength = (eventTable.columnCount() + 7) / 8;
    beforeColumns = body.skip(bitmapLength);
    afterColumns =
        kind == Kind.INSERT || kind == Kind.DELETE ? beforeColumns : body.skip(bitmapLength);
    data = body.data;
    start = body.at;
    end = body.end;
  }

  public Kind kind() {
    return kind;
  }

  public TableMap table() {
    return requireNonNull(table);
  }

  /** Whether MySQL ran foreign-key actions for these rows without logging the children. */
  public boolean hidesCascades() {
    return (flags & (NO_FOREIGN_KEY_CHECKS | CASCADES_LOGGED)) == 0;
  }

  /** Whether the rows were too large to hold, and so are missing. */
  public boolean isOversized() {
    return oversized;
  }

  /** The array that holds the row images, from {@link #start} to {@link #end}. */
  public byte[] data() {
    return data;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether before images hold the column. */
  public boolean inBefore(int column) {
    return isSet(beforeColumns, column);
  }

  /** Whether after images hold the column. */
  public boolean inAfter(int column) {
    return isSet(afterColumns, column);
  }

  /** Whether every image holds every column. */
  public boolean isFull() {
    int columns = table().columnCount();
    for (int i = 0; i * 8 < columns; i++) {
      int wanted = (1 << Math.min(8, columns - i * 8)) - 1;
      if ((data[beforeColumns + i] & data[afterColumns + i] & wanted) != wanted) {
        return false;
      }
    }
    return true;
  }

  private boolean isSet(int bitmap, int column) {
    return (data[bitmap + (column >> 3)] >> (column & 7) & 1) != 0;
  }
}
