package io.mzmysql.replication.verify;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.poll.Poller;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.UpstreamErrors;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Compares tables in the snapshot of a poll, on the poll's thread. */
final class PolledCheck implements Poller.Audit {
  private final SliceCheck check;
  private final long sliceRows;
  private final Set<TableName> left = ConcurrentHashMap.newKeySet();
  private final Map<TableName, Differences> results = new ConcurrentHashMap<>();
  private volatile @Nullable SQLException failure;
  private volatile boolean abandoned;

  PolledCheck(SliceCheck check, Set<TableName> tables, long sliceRows) {
    this.check = check;
    this.sliceRows = sliceRows;
    left.addAll(tables);
  }

  @Override
  public void run(Poller.Reader snapshot) throws SQLException {
    try (View<MirrorState> view = check.source().store().pin()) {
      for (TableName name : List.copyOf(left)) {
        MirroredTable table = view.state().catalog().table(name);
        if (table != null && table.isRunning()) {
          compare(table, snapshot, view);
        }
        if (table == null || !table.isCopying()) {
          left.remove(name);
        }
      }
    } catch (SQLException e) {
      failure = e;
      throw e;
    } catch (InterruptedException e) {
      throw new CancellationException("A comparison was interrupted");
    }
  }

  private void compare(MirroredTable table, Poller.Reader snapshot, View<MirrorState> view)
      throws SQLException, InterruptedException {
    Differences all = new Differences(table.name(), 0, 0, 0, 0);
    for (Slice slice : Slice.of(table, view.table(table.storeId()), sliceRows)) {
      if (abandoned) {
        return;
      }
      all = all.plus(check.run(slice, snapshot, view));
    }
    results.put(table.name(), all);
  }

  /** Nobody waits for the outcome any more, so polls may go on. */
  void abandon() {
    abandoned = true;
  }

  /** Hands over the outcomes, and returns the tables that DDL kept from being compared. */
  Set<TableName> collect(Map<TableName, Differences> into) throws SQLException {
    SQLException cause = failure;
    if (cause != null && UpstreamErrors.isLost(cause)) {
      throw cause;
    }
    into.putAll(results);
    return Set.copyOf(left);
  }
}
