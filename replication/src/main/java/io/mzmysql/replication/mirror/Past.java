package io.mzmysql.replication.mirror;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the catalog differed at the versions that are still kept.
 *
 * @param formers in the order of recording
 * @param denied the store tables whose history the account, or the choice of tables, now rules out
 * @param lost the versions that a crash took back
 */
public record Past(List<Former> formers, Set<Long> denied, List<Past.Lost> lost) {
  static final Past NONE = new Past(List.of(), Set.of(), List.of());

  private static final String DENIED =
      "its history is withheld, because the account may no longer read all of its columns or the options leave it out. Run GRANT SELECT on it, and check includeTables and excludeTables.";

  /** The versions between two that are kept, both excluded. */
  public record Lost(long after, long before) {}

  public Past {
    formers = List.copyOf(formers);
    denied = Set.copyOf(denied);
    lost = List.copyOf(lost);
  }

  /** What a name stood for at a version; null if that is what it stands for now. */
  public @Nullable Former at(TableName name, long version) {
    for (Former former : formers) {
      if (former.until() > version && former.name().equals(name)) {
        return former;
      }
    }
    return null;
  }

  /** The catalog at a version. A table that cannot be read there has failed, with the reason. */
  public Catalog catalogAt(long version, Catalog now) {
    Map<TableName, Former> differing = new HashMap<>();
    formers.stream()
        .filter(each -> each.until() > version)
        .forEach(each -> differing.putIfAbsent(each.name(), each));
    if (differing.isEmpty() && now.settled()) {
      return now;
    }
    Map<TableName, MirroredTable> tables = new HashMap<>(now.entries());
    Map<TableName, ViewDefinition> views = new HashMap<>(now.viewsByName());
    differing.forEach(
        (name, former) -> {
          tables.compute(name, (key, present) -> former.table());
          views.compute(name, (key, present) -> former.view());
        });
    tables.replaceAll((name, table) -> asRead(table, version));
    return new Catalog(now.databasesByName(), tables, views, true);
  }

  private MirroredTable asRead(MirroredTable table, long version) {
    if (table.isCopying()) {
      return table.failed(
          "it was being copied at version %d. Ask for a state before or after the copy."
              .formatted(version));
    }
    return denied.contains(table.storeId()) ? table.failed(DENIED) : table;
  }

  /** The earlier forms of tables whose rows are kept, oldest first. */
  public List<MirroredTable> storedTables() {
    return formers.stream()
        .filter(former -> former.storeId() != MirroredTable.NOT_STORED)
        .map(former -> requireNonNull(former.table()))
        .toList();
  }

  /** The last form of each store table, which has the columns of all earlier ones. */
  Map<Long, MirroredTable> lastForms() {
    Map<Long, MirroredTable> last = new HashMap<>();
    storedTables().forEach(table -> last.put(table.storeId(), table));
    return last;
  }

  Past withFormers(List<Former> others) {
    return new Past(others, denied, lost);
  }
}
