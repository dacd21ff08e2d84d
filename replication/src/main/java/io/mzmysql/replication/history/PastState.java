package io.mzmysql.replication.history;

import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.store.TableView;
import io.mzmysql.store.View;
import java.sql.SQLException;

/**
 * An earlier state of a mirror, read through a later view, which stays pinned until this is closed.
 *
 * @param catalog the tables and views as they were defined then
 */
public record PastState(View<MirrorState> view, long version, Catalog catalog)
    implements AutoCloseable {

  /** Pins the state of a point in time, or fails with the reason why it cannot be read. */
  public static PastState pin(Source source, PointInTime point, Wait wait) throws SQLException {
    View<MirrorState> view = Versions.pinPast(source, point, wait);
    try {
      return of(view, Versions.resolve(point, view));
    } catch (SQLException | RuntimeException e) {
      view.close();
      throw e;
    }
  }

  static PastState of(View<MirrorState> view, long version) {
    MirrorState state = view.state();
    return new PastState(view, version, state.past().catalogAt(version, state.catalog()));
  }

  /** The view's state, with this catalog. */
  public MirrorState state() {
    return view.state().withCatalog(catalog);
  }

  /** The rows of a running table of the catalog. */
  public TableView read(MirroredTable table) {
    return read(view, table, version);
  }

  static TableView read(View<MirrorState> view, MirroredTable table, long version) {
    // A copy during which nothing changed also serves the versions just before its own.
    return view.table(table.storeId())
        .asOf(Math.max(version, table.firstVersion()), table.knownLayout().schema());
  }

  @Override
  public void close() {
    view.close();
  }
}
