package io.mzmysql.replication.verify;

import io.mzmysql.replication.binlog.Visibility;
import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.copy.Connections;
import io.mzmysql.replication.copy.RateLimit;
import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.poll.Poller;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.store.Changes;
import io.mzmysql.store.HistoryHold;
import io.mzmysql.store.Row;
import io.mzmysql.store.Store;
import io.mzmysql.store.TableView;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads slices from MySQL, each between two states of the mirror, and compares them. */
record SliceCheck(
    Source source, Connections connections, Visibility visibility, RateLimit rate, Wait terms) {
  /** The table was redefined or copied again, so its slices no longer hold. */
  static final class TableChanged extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Returns null if the table has changed under the slice. */
  @Nullable Differences run(Slice slice) throws SQLException, InterruptedException {
    List<Differences> result = new ArrayList<>(1);
    Store<MirrorState> store = source.store();
    try (HistoryHold hold = store.holdHistory()) {
      // The version first: the position then holds at least as much.
      long settled = store.version();
      Position position = Objects.requireNonNull(store.state().position());
      hold.moveTo(settled);
      connections.use(
          connection -> {
            while (!visibility.await(connection, position)) {
              terms.checkCancelled("MySQL");
            }
            result.add(compare(slice, new TextRows(connection, slice.query()), settled));
          });
      return result.get(0);
    } catch (TableChanged e) {
      return null;
    } catch (SQLException e) {
      // DDL that the mirror has yet to follow explains most errors.
      try (View<MirrorState> view = source.pinCaughtUp(terms)) {
        if (holds(view, slice)) {
          throw e;
        }
        return null;
      }
    }
  }

  private Differences compare(Slice slice, TextRows rows, long settled)
      throws SQLException, InterruptedException {
    // By its first row the statement has its snapshot.
    boolean more = rows.next();
    try (View<MirrorState> view = source.pinCaughtUp(terms)) {
      if (!holds(view, slice)) {
        throw new TableChanged();
      }
      return compare(slice, rows, more, view, settled);
    }
  }

  /** Compares a slice in the snapshot of a poll, which the view holds exactly. */
  Differences run(Slice slice, Poller.Reader snapshot, View<MirrorState> view)
      throws SQLException, InterruptedException {
    TextRows rows = snapshot.rows(slice.query());
    return compare(slice, rows, rows.next(), view, view.version());
  }

  private Differences compare(
      Slice slice, TextRows rows, boolean hasRow, View<MirrorState> view, long settled)
      throws SQLException, InterruptedException {
    Comparison comparison = comparison(slice, view, settled);
    TableLayout layout = slice.table().knownLayout();
    MirroredColumn[] columns = layout.columns().toArray(MirroredColumn[]::new);
    Row row = layout.newRow();
    long step = rate.step();
    long unpaid = 0;
    for (boolean more = hasRow; more; more = rows.next()) {
      rows.readRow(columns, row);
      comparison.add(row);
      if (++unpaid == step) {
        rate.pay(step);
        unpaid = 0;
      }
    }
    rate.pay(unpaid);
    return comparison.finish();
  }

  private Comparison comparison(Slice slice, View<MirrorState> view, long settled) {
    TableView stored = view.table(slice.table().storeId());
    if (!slice.table().knownLayout().isMultiset()) {
      return new KeyedComparison(slice, stored, settled);
    }
    try (Changes changes = source.store().changes(stored, settled, view.version())) {
      return new MultisetComparison(slice.table(), stored, changes.rows());
    }
  }

  private boolean holds(View<MirrorState> view, Slice slice) throws SQLException {
    if (source.warning() != null) {
      throw new SQLException(
          "MySQL was lost during the comparison. Call mz_verify again once it is back.", "08S01");
    }
    return slice.table().equals(view.state().catalog().table(slice.table().name()));
  }
}
