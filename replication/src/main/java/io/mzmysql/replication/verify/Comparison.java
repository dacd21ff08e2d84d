package io.mzmysql.replication.verify;

import io.mzmysql.store.Row;

/** Takes MySQL's rows of a table or a range of it, and counts how the mirror's differ. */
interface Comparison {
  /** Takes a row in its stored form, which is good only during the call. */
  void add(Row upstream);

  Differences finish();
}
