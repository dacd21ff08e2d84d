package io.mzmysql.replication.mirror;

import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.Loader;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.TableSchema;
import io.mzmysql.store.TableView;
import io.mzmysql.store.ValueOrder;
import io.mzmysql.store.View;
import java.util.List;

/**
 * What polls remember of one table: entries in a store table of their own, which commit with the
 * table's rows and are dropped with them. An entry is a number and a key, with a value.
 */
public final class Ledger {
  private static final int NUMBER = 0;
  private static final int KEY = 1;
  private static final int VALUE = 2;

  static final TableSchema SCHEMA =
      new TableSchema(
          List.of(
              new StoredColumn(NUMBER, ColumnKind.LONG),
              new StoredColumn(KEY, ColumnKind.BYTES),
              new StoredColumn(VALUE, ColumnKind.BYTES)),
          List.of(
              new KeyPart(NUMBER, ValueOrder.SIGNED, false),
              new KeyPart(KEY, ValueOrder.BYTES, false)),
          List.of());

  private final Writer writer;
  private final long id;
  private final Row row = new Row(SCHEMA.columns().size());

  public Ledger(Writer writer, MirroredTable table) {
    this.writer = writer;
    id = idFor(table.storeId());
  }

  /** It lies in the upper half of its version's ids, which no table reaches. */
  static long idFor(long storeId) {
    return storeId | (1L << (Writer.TABLES_PER_VERSION_BITS - 1));
  }

  public void create() {
    writer.transaction().create(id, SCHEMA, false);
  }

  public boolean isIn(View<MirrorState> view) {
    return view.has(id);
  }

  public void add(Row entry) {
    writer.transaction().insert(id, entry);
  }

  /** Starts to load entries beside the writer. */
  public Loader<MirrorState> load(long version) {
    return writer.store().load(id, version);
  }

  /** An entry to add or to load, good until the next call. */
  public Row entry(long number, byte[] key, byte[] value) {
    row.setLong(NUMBER, number);
    row.setBytes(KEY, key);
    row.setBytes(VALUE, value);
    return row;
  }

  public void remove(long number, byte[] key) {
    row.setLong(NUMBER, number);
    row.setBytes(KEY, key);
    row.setNull(VALUE);
    writer.transaction().delete(id, row);
  }

  /** The entries as they are now, in the order of their numbers. */
  public TableView entries() {
    return writer.transaction().table(id);
  }

  public static long number(RowCursor entry) {
    return entry.vector(NUMBER).getLong(entry.row(NUMBER));
  }

  public static byte[] key(RowCursor entry) {
    return entry.vector(KEY).getBytes(entry.row(KEY));
  }

  public static byte[] value(RowCursor entry) {
    return entry.vector(VALUE).getBytes(entry.row(VALUE));
  }
}
