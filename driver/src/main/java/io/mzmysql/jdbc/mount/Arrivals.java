package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.DeclarationErrors;
import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.ReadSettings;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Waits for the sources and tables that a commit adds, checks them, and pins their columns. */
record Arrivals(Mounts before, Mounts after, Wait terms) {
  /** The new declarations, complete. */
  Declarations described() throws SQLException {
    Declarations described = after.declarations();
    List<MirrorState> states = new ArrayList<>();
    for (Mount mount : after.list()) {
      long firstNew = before.declarations().nextId();
      List<DeclaredTable> added =
          mount.declaredTables().stream().filter(table -> table.id() >= firstNew).toList();
      MirrorState state =
          mount.id() >= firstNew || !added.isEmpty()
              ? caughtUp(mount.source())
              : mount.source().state();
      states.add(state);
      for (DeclaredTable table : added) {
        TableLayout layout = layout(table, state.catalog().table(mount.upstream(table)));
        if (table.pin() != null) {
          described = described.with(table.with(table.pin().takenFrom(layout)));
        }
      }
    }
    Set<TableName> known = before.latest().ambiguous();
    for (TableName name : after.compose(states).ambiguous()) {
      if (!known.contains(name)) {
        throw DeclarationErrors.tableExists(name);
      }
    }
    return described;
  }

  /** A table is pinned as MySQL has it now, never as a lagging mirror does. */
  private MirrorState caughtUp(Source source) throws SQLException {
    var now = new ReadSettings(true, source.settings().read().waitTimeout(), false, true);
    return source.borrow(now, System.nanoTime()).describedState(terms);
  }

  private static TableLayout layout(DeclaredTable declared, @Nullable MirroredTable table) {
    if (table == null || table.role() != MirroredTable.Role.TABLE) {
      throw Probes.missing(declared);
    }
    if (table.error() != null) {
      throw new SqlError(
          1194, "HY000", "Cannot mirror %s: %s".formatted(table.name(), table.error()));
    }
    return table.knownLayout();
  }
}
