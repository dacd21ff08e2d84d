package io.mzmysql.sql.fast;

import io.mzmysql.store.Vector;

/** A number, never negative, that follows from the bytes of a stored string. */
@FunctionalInterface
interface StoredMeasure {
  int of(Vector strings, int row);
}
