package io.mzmysql.replication.poll;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import io.mzmysql.replication.copy.CopyErrors;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import io.mzmysql.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Runs work on the trackers of the stored tables, and lays a failure at its table's door. */
final class Tables {
  private static final Set<Integer> BY_DDL =
      Set.of(MysqlErrorNumbers.ER_TABLE_DEF_CHANGED, MysqlErrorNumbers.ER_LOCK_DEADLOCK);

  /** Work on one table. */
  interface Work {
    void run() throws SQLException;
  }

  private record Entry(TableLayout layout, Tracker tracker) {}

  private final Writer writer;
  private final Upstream upstream;
  private final Meter meter;
  private final Map<Long, Entry> byStoreId = new HashMap<>();

  Tables(Writer writer, Upstream upstream, Meter meter) {
    this.writer = writer;
    this.upstream = upstream;
    this.meter = meter;
  }

  Tracker tracker(MirroredTable table) {
    Entry entry = byStoreId.get(table.storeId());
    if (entry == null || entry.layout() != table.knownLayout()) {
      entry = new Entry(table.knownLayout(), Tracker.of(writer, table));
      byStoreId.put(table.storeId(), entry);
    }
    return entry.tracker();
  }

  /** Whether the stored columns of a running table hold on the server just what they do here. */
  boolean isUnchanged(MirroredTable table, Connection connection) throws SQLException {
    try {
      Checksum checksum = Checksum.query(connection, HashBuckets.checksumOf(table.knownLayout()));
      meter.scanned(checksum.rows());
      return tracker(table).checksum().equals(checksum);
    } catch (SQLException e) {
      if (CopyErrors.mayPass(e)) {
        throw e;
      }
      return false; // One of them is gone.
    }
  }

  /** Forgets all but these. */
  void retain(List<MirroredTable> tables) {
    Set<Long> ids = tables.stream().map(MirroredTable::storeId).collect(Collectors.toSet());
    byStoreId.keySet().retainAll(ids);
  }

  /** Drops the open store transaction, and with it what the trackers have learned. */
  void rollBack() {
    writer.rollBack();
    byStoreId.clear();
  }

  void on(MirroredTable table, Work work) throws SQLException {
    try {
      work.run();
    } catch (Setback | StoreException | CancellationException e) {
      throw e;
    } catch (SQLException e) {
      if (UpstreamErrors.reword(upstream.endpoint(), e) instanceof SQLException worded
          && (UpstreamErrors.isLost(worded) || UpstreamErrors.isLoginRefused(worded))) {
        throw worded;
      }
      throw BY_DDL.contains(e.getErrorCode())
          ? Setback.byDdl(table.name())
          : Setback.byFault(table.name(), e);
    } catch (RuntimeException e) {
      throw Setback.byFault(table.name(), e);
    } catch (OutOfMemoryError e) {
      throw Setback.byFault(table.name(), CopyErrors.outOfMemory());
    }
  }
}
