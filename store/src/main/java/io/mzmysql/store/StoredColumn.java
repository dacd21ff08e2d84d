package io.mzmysql.store;

/**
 * A column of a stored table.
 *
 * @param id a small number, from 0, that the table never uses for another column
 * @param backfill the values of rows that were stored before the column existed
 */
public record StoredColumn(int id, ColumnKind kind, Backfill backfill) {
  /** The version of the transaction that wrote an entry. */
  static final StoredColumn VERSION = new StoredColumn(-1, ColumnKind.LONG);

  /** An entry's number within its transaction, times two, plus one if it deletes. */
  static final StoredColumn MARK = new StoredColumn(-2, ColumnKind.LONG);

  public StoredColumn(int id, ColumnKind kind) {
    this(id, kind, Backfill.NULL);
  }

  static long mark(long ordinal, boolean deletes) {
    return (ordinal << 1) | (deletes ? 1 : 0);
  }

  static boolean deletes(long mark) {
    return (mark & 1) != 0;
  }
}
