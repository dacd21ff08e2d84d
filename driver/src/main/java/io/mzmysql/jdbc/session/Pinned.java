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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pinned state of each source that a statement reads.
 *
 * @param parts in the order of the mounts; null for a source that is not read
 */
record Pinned(Composition composition, List<@Nullable Part> parts)
    implements Snapshot, AutoCloseable {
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

  /** Pins the sources of some tables and no others, so that no other can hold the reader up. */
  static Pinned of(Composition latest, Set<TableName> tables, Pinner pinner) throws SQLException {
    List<MirrorState> states = new ArrayList<>(latest.states());
    List<@Nullable Part> parts = new ArrayList<>(states.size());
    try {
      for (int i = 0; i < states.size(); i++) {
        Part part = latest.needs(i, tables) ? pinner.pin(i) : null;
        parts.add(part);
        if (part != null) {
          states.set(i, part.state());
        }
      }
      return new Pinned(latest.mounts().compose(states), parts);
    } catch (SQLException | RuntimeException e) {
      new Pinned(latest, parts).close();
      throw e;
    }
  }

  /** For a statement that reads no table. */
  static Pinned nothing(Composition composition) {
    return new Pinned(composition, List.of());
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
    return Objects.requireNonNull(parts.get(composition.mountOf(table.name()))).read(table);
  }

  @Override
  public void close() {
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      if (part != null) {
        part.view.close();
      }
    }
  }
}
