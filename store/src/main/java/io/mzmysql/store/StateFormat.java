package io.mzmysql.store;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the user's state as named records, so that a checkpoint writes only what changed. */
public interface StateFormat<S> {
  /** Takes the records of a checkpoint. */
  interface Records {
    void put(String name, byte[] value);

    void remove(String name);
  }

  /** Rebuilds the state. A new store has no records. */
  S read(Map<String, byte[]> records) throws IOException;

  /** Writes how {@code current} differs from {@code previous}, the last state read or written. */
  void write(S previous, S current, Records records) throws IOException;

  /** The schema that a table had in this state, or null to drop the table on opening. */
  @Nullable TableSchema schema(S state, long table);
}
