package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The tables with excluded columns that are being read again, and so may have been renamed unseen.
 * They are remembered until every name is described. Guarded by the writer.
 */
final class LostNames {
  private final Draft draft;
  private final Map<TableName, MirroredTable> formers = new TreeMap<>();

  /** What each name stands for now; no entry if it is not known to be a table. */
  private final Map<TableName, TableDefinition> found = new HashMap<>();

  LostNames(Draft draft) {
    this.draft = draft;
  }

  /** Comes before the descriptions change the catalog. */
  void onDescribed(Map<TableName, Description> descriptions) {
    draft
        .tables(table -> table.isWaiting() && table.layout() != null && !table.excluded().isEmpty())
        .forEach(table -> formers.putIfAbsent(table.name(), table));
    for (TableName name : formers.keySet()) {
      Description description = descriptions.get(name);
      if (description != null && description.table() != null) {
        found.put(name, description.table());
      }
    }
  }

  void forgetIfSettled() {
    if (!formers.isEmpty() && draft.listed() && draft.tables(MirroredTable::isWaiting).isEmpty()) {
      formers.clear();
      found.clear();
    }
  }

  /** The entry, with the exclusions of a table that it may have been renamed from. */
  MirroredTable inherit(MirroredTable entry, TableDefinition now) {
    if (entry.layout() != null && hasColumnsOf(entry, now)) {
      return entry;
    }
    List<MirroredTable> moved =
        formers.values().stream().filter(former -> mayHaveBecome(former, now)).toList();
    return Exclusions.inherit(entry, now, moved);
  }

  /** If its name still stands for such a table, only an excluded name points to it. */
  private boolean mayHaveBecome(MirroredTable former, TableDefinition other) {
    TableDefinition underItsName = found.get(former.name());
    return underItsName == null
        || !hasColumnsOf(former, underItsName)
        || former.excluded().keySet().stream().anyMatch(name -> other.column(name).isPresent());
  }

  private static boolean hasColumnsOf(MirroredTable known, TableDefinition now) {
    return known.knownLayout().definition().columns().stream()
        .allMatch(column -> now.column(column.name()).isPresent());
  }
}
