package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.store.Loader;
import io.mzmysql.store.Row;
import java.sql.SQLException;

/** What a {@link Corrector} notes of the rows of one result. It is stored together with them. */
public interface Tally {
  /** One more value to select with each row. */
  String expression();

  /** Notes a row, whose extra value is the next one of the result. */
  void add(Row row, TextRows result) throws SQLException;

  /** Comes after the last row. */
  void finish();

  /** Holds the notes. The caller installs and closes it. */
  Loader<MirrorState> notes();
}
