package io.mzmysql.replication.mirror;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.TypeChange;
import io.mzmysql.store.Backfill;
import io.mzmysql.store.Row;
import io.mzmysql.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/**
 * A column's place in the store, and where its values in older rows come from.
 *
 * @param id the store's column id
 * @param fill one value, for the rows from before the column was added
 * @param former what the column was stored as before a change of type, which then replaces fill
 */
record ColumnStorage(int id, MySqlType type, Row fill, @Nullable ColumnStorage former) {
  static ColumnStorage filled(int id, MySqlType type, @Nullable Object value) {
    Row fill = new Row(1);
    Codec.of(type).set(value, fill, 0);
    return new ColumnStorage(id, type, fill, null);
  }

  /** The same stored values, read as a wider type. */
  ColumnStorage retyped(MySqlType newType) {
    return new ColumnStorage(id, newType, fill, former);
  }

  boolean isPaddedOnReading() {
    return former != null && type.kind() == MySqlType.Kind.BINARY;
  }

  ColumnStorage converted(int newId, MySqlType newType) {
    return new ColumnStorage(newId, newType, new Row(1), this);
  }

  StoredColumn stored() {
    Codec codec = Codec.of(type);
    if (former == null) {
      return new StoredColumn(id, codec.kind(), new Backfill.Constant(fill));
    }
    Codec old = Codec.of(former.type);
    Backfill.Conversion conversion =
        value ->
            codec.set(TypeChange.convert(old.get(value, 0), old.type(), codec.type()), value, 0);
    return new StoredColumn(id, codec.kind(), new Backfill.Converted(former.stored(), conversion));
  }
}
