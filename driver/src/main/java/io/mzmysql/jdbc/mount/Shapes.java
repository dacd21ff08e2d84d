package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.Pin;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Shows the tables of a source's catalog under local names.
 *
 * @param localNames one for each upstream table that has any, for foreign keys
 */
record Shapes(Catalog catalog, Map<TableName, TableName> localNames, boolean queryWithFinal) {
  MirroredTable table(TableName local, TableName upstream, @Nullable Pin pin) {
    MirroredTable stored = catalog.table(upstream);
    boolean present = stored != null && stored.role() == MirroredTable.Role.TABLE;
    MirroredTable shown =
        stored != null && present
            ? renamed(stored, local, pin)
            : MirroredTable.named(local, MirroredTable.Role.TABLE);
    String failure = pin == null ? null : pin.failure();
    if (failure == null && !present && catalog.listed()) {
      failure = Mount.GONE;
    } else if (failure == null && pin != null && shown.isRunning()) {
      failure = pin.conflictWith(shown.knownLayout());
    }
    if (failure == null) {
      return shown;
    }
    String remedy =
        pin == null
            ? "DROP SOURCE %s takes it away."
            : "Run DROP TABLE %s, and create it again from the source.";
    return shown.failed(
        "it mirrors %s, and %s. %s".formatted(upstream, failure, remedy.formatted(local)));
  }

  private MirroredTable renamed(MirroredTable stored, TableName local, @Nullable Pin pin) {
    TableLayout layout = stored.layout();
    MirroredTable named = stored.withName(local, MirroredTable.Role.TABLE);
    if (layout == null) {
      return named;
    }
    List<MirroredColumn> columns = pin == null ? layout.columns() : pin.served(layout);
    return named.withLayout(
        new TableLayout(layout, renamed(layout.definition(), local), columns, queryWithFinal),
        stored.excluded());
  }

  /** A foreign key whose parent has no local name is left out. */
  private TableDefinition renamed(TableDefinition table, TableName local) {
    List<ForeignKey> keys = new ArrayList<>();
    for (ForeignKey key : table.foreignKeys()) {
      TableName parent = key.parent().equals(table.name()) ? local : localNames.get(key.parent());
      if (parent != null) {
        keys.add(key.following(key.parent(), parent, UnaryOperator.identity()));
      }
    }
    return table.withConstraints(local, keys, table.checks());
  }
}
