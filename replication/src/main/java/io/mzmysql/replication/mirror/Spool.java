package io.mzmysql.replication.mirror;

import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.TableSchema;
import io.mzmysql.store.ValueOrder;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * A queue of entries in a store table of its own, so that it may outgrow memory and rolls back with
 * the transaction. The numbers of the entries rise, with gaps where some were rolled back.
 */
public final class Spool {
  static final TableSchema SCHEMA =
      new TableSchema(
          List.of(new StoredColumn(0, ColumnKind.LONG), new StoredColumn(1, ColumnKind.BYTES)),
          List.of(new KeyPart(0, ValueOrder.SIGNED, false)),
          List.of());

  private final Writer writer;
  private final long storeId;
  private final Row row = new Row(2);
  private long count;

  /** Opens a spool that exists, to read it. */
  public Spool(Writer writer, long storeId) {
    this.writer = writer;
    this.storeId = storeId;
  }

  public static Spool create(Writer writer) {
    return new Spool(writer, writer.createTable(SCHEMA, false));
  }

  public long storeId() {
    return storeId;
  }

  /** The number that the next entry gets. */
  public long count() {
    return count;
  }

  public void add(byte[] entry) {
    row.setLong(0, count++);
    row.setBytes(1, entry);
    writer.transaction().insert(storeId, row);
  }

  public void forEach(long from, ObjLongConsumer<byte[]> reader) {
    KeyRange range = KeyRange.of(new Row(0), Row.ofLongs(from), true, null, true);
    for (RowCursor rows = writer.transaction().table(storeId).rows(range); rows.next(); ) {
      rows.read(row);
      reader.accept(row.getBytes(1), row.getLong(0));
    }
  }

  public void drop() {
    writer.transaction().drop(storeId);
  }
}
