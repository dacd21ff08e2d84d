package io.mzmysql.replication.binlog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's shape when its rows were logged. While MySQL sends the same bytes for a table, the
 * stream hands out the same instance, so what is derived from it can be kept in {@link
 * #attachment}.
 */
public final class TableMap {
  /**
   * One column as logged.
   *
   * @param type the {@code MYSQL_TYPE_*} code; CHAR, ENUM and SET are all 254
   * @param metadata the type's zero to two metadata bytes, the first in the low eight bits
   * @param unsigned null if it is not logged, as by default on MariaDB
   * @param collation the collation id of a string column, or of ENUM and SET when logged; else 0
   * @param name null unless {@code binlog_row_metadata} is FULL
   * @param labels of ENUM and SET, in {@code collation}; null unless metadata is FULL
   */
  public record Column(
      int type,
      int metadata,
      boolean nullable,
      @Nullable Boolean unsigned,
      int collation,
      @Nullable String name,
      @Nullable List<byte[]> labels) {}

  private static final int USED_A_PARENT = 0x02;

  private final String database;
  private final String table;
  private final List<Column> columns;
  private @Nullable Object attachment;
  private long serverId;
  private int flags;

  TableMap(String database, String table, List<Column> columns) {
    this.database = database;
    this.table = table;
    this.columns = List.copyOf(columns);
  }

  public String database() {
    return database;
  }

  public String table() {
    return table;
  }

  public List<Column> columns() {
    return columns;
  }

  public int columnCount() {
    return columns.size();
  }

  /** Takes what may differ each time that the same map is sent. */
  void sentBy(long originId, int sentFlags) {
    serverId = originId;
    flags = sentFlags;
  }

  /**
   * Whether MySQL says that no foreign key refers to a table of the present statement. It finds out
   * only for its own clients' statements, and not for the rows that it applies as a replica.
   */
  public boolean usedNoParent(long ownServerId) {
    return serverId == ownServerId && (flags & USED_A_PARENT) == 0;
  }

  /** What the listener last attached; null at first. */
  public @Nullable Object attachment() {
    return attachment;
  }

  public void attach(Object derived) {
    attachment = derived;
  }
}
