package io.mzmysql.sql;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.SessionContext;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table whose rows are computed when it is read. */
public interface VirtualTable {
  /** A column. */
  record Column(String name, MySqlType type, boolean nullable) {}

  /** The table that a session's query is bound to, where its columns are the server's to tell. */
  default VirtualTable seenBy(SessionContext session) {
    return this;
  }

  /** Always the same for one instance. */
  List<Column> columns();

  /**
   * Run-time values in the order of the columns. A TIMESTAMP is given in UTC.
   *
   * @param read the positions of the columns that need their values
   */
  Iterable<@Nullable Object[]> rows(MirrorState state, SessionContext session, Set<Integer> read);

  /** Whether the rows describe the catalog, so that a reader must wait until that is known. */
  default boolean describesCatalog() {
    return false;
  }
}
