package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.mount.Composition;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.replication.history.PastState;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.exec.Snapshot;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.store.TableView;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pinned state of each source that a statement reads. */
final class Pinned implements Snapshot, AutoCloseable {
  /**
   * One source's state.
   *
   * @param past null unless an earlier state is read through the view
   */
  record Part(View<MirrorState> view, @Nullable PastState past) {
    MirrorState state() {
      return past == null ? view.state() : past.state();
    }

    TableView read(MirroredTable table) {
      return past == null ? view.table(table.storeId()) : past.read(table);
    }
  }

  /** Pins the source at a place among the mounts. */
  interface Pinner {
    Part pin(int mount) throws SQLException;
  }

  /** In the order of the mounts; null for a source that is not read. */
  private final @Nullable Part[] parts;

  private Composition composition;

  /** Pins nothing, as for a statement that reads no table. */
  Pinned(Composition latest) {
    composition = latest;
    parts = new Part[latest.states().size()];
  }

  /** Pins the sources of some tables and no others, so that no other can hold the reader up. */
  static Pinned of(Composition latest, Set<TableName> tables, Pinner pinner) throws SQLException {
    var pinned = new Pinned(latest);
    try {
      for (int i = 0; i < pinned.parts.length; i++) {
        if (latest.needs(i, tables)) {
          Part part = pinner.pin(i);
          pinned.parts[i] = part;
          pinned.composition = pinned.composition.with(i, part.state());
        }
      }
      return pinned;
    } catch (SQLException | RuntimeException e) {
      pinned.close();
      throw e;
    }
  }

  /** Starts a query, whose rows take this over. */
  Rows execute(
      PreparedQuery query,
      SessionContext context,
      List<Argument> arguments,
      long maxRows,
      Request request) {
    try {
      return new PinnedRows(
          query.execute(this, context, arguments, maxRows, request), this, request);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public MirrorState state() {
    return composition.state();
  }

  @Override
  public TableView read(MirroredTable table) {
    return Objects.requireNonNull(parts[composition.mountOf(table.name())]).read(table);
  }

  @Override
  public void close() {
    for (Part part : parts) {
      if (part != null) {
        part.view.close();
      }
    }
  }
}
