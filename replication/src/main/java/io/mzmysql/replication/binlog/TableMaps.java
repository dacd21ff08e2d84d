package io.mzmysql.replication.binlog;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table maps of one stream by table id. A repeated map costs one comparison of bytes. */
final class TableMaps {
  private static final int RECENT_SLOTS = 256;
  private static final int MAX_KEPT = 8192;

  private record Entry(long tableId, byte[] body, TableMap map) {}

  private final boolean mariaDb;
  private final Map<Long, Entry> all = new HashMap<>();
  private final @Nullable Entry[] recent = new Entry[RECENT_SLOTS];

  TableMaps(boolean mariaDb) {
    this.mariaDb = mariaDb;
  }

  void read(Cursor body, long serverId) {
    long tableId = body.unsigned(6);
    int flags = body.u16();
    Entry known = find(tableId);
    if (known == null
        || !Arrays.equals(known.body(), 0, known.body().length, body.data, body.at, body.end)) {
      byte[] bytes = body.bytes(body.remaining());
      known = new Entry(tableId, bytes, TableMapDecoder.decode(bytes, mariaDb));
      all.put(tableId, known);
      recent[slot(tableId)] = known;
    }
    known.map().sentBy(serverId, flags);
  }

  /** The table's map; null if none was sent. */
  @Nullable TableMap get(long tableId) {
    Entry entry = find(tableId);
    return entry == null ? null : entry.map();
  }

  /** Bounds the memory, since ids keep rising. Call it between transactions, which resend maps. */
  void trim() {
    if (all.size() > MAX_KEPT) {
      all.clear();
      Arrays.fill(recent, null);
    }
  }

  private @Nullable Entry find(long tableId) {
    Entry entry = recent[slot(tableId)];
    if (entry == null || entry.tableId() != tableId) {
      entry = all.get(tableId);
      recent[slot(tableId)] = entry;
    }
    return entry;
  }

  private static int slot(long tableId) {
    return (int) tableId & (RECENT_SLOTS - 1);
  }
}
