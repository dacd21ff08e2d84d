package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.copy.Backlog;
import io.mzmysql.replication.mirror.CascadeGraph;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.store.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each row change to its table, or to the backlog of that table's copy, and cascades it. */
final class Applier {
  private static final String NEEDS_OLD_ROWS =
      "a change during its copy needed rows not yet copied";

  private final Writer writer;
  private final Draft draft;
  private final Function<TableName, @Nullable Backlog> backlogs;
  private final VirtualColumns virtualColumns;
  private final Map<TableName, Target> targets = new HashMap<>();
  private long revision = -1;

  /** While a backlog is replayed, its tables; all others have had their part of it already. */
  private @Nullable Set<TableName> replaying;

  Applier(
      Writer writer,
      Function<TableName, @Nullable Backlog> backlogs,
      VirtualColumns virtualColumns) {
    this.writer = writer;
    this.backlogs = backlogs;
    this.virtualColumns = virtualColumns;
    draft = writer.draft();
  }

  Target target(TableName name) {
    if (revision != draft.revision()) {
      revision = draft.revision();
      targets.clear();
    }
    return targets.computeIfAbsent(name, this::resolve);
  }

  private Target resolve(TableName name) {
    MirroredTable table = draft.table(name);
    TableLayout layout = table == null ? null : table.layout();
    List<Cascade> cascades = new ArrayList<>();
    for (CascadeGraph.Link link : inInnoDbOrder(draft.graph().linksFrom(name), layout)) {
      TableLayout child = requireNonNull(draft.table(link.child())).knownLayout();
      cascades.add(new Cascade(link, layout, child, draft.graph()));
    }
    if (table == null || layout == null) {
      return new Target(name, table, 0, null, null, cascades);
    }
    boolean takesRows =
        table.isStored() && !layout.definition().options().engine().equals("BLACKHOLE");
    Backlog backlog = takesRows && table.needsSnapshot() ? backlogs.apply(name) : null;
    TableWriter rows =
        takesRows && !table.needsSnapshot()
            ? new TableWriter(writer, table.storeId(), layout)
            : null;
    return new Target(name, table, Held.shapeOf(layout), rows, backlog, cascades);
  }

  /** By the parent's index, then by name. It matters when two actions meet in one row. */
  private static List<CascadeGraph.Link> inInnoDbOrder(
      List<CascadeGraph.Link> links, @Nullable TableLayout parent) {
    List<IndexDefinition> indexes = parent == null ? List.of() : parent.definition().indexes();
    Comparator<CascadeGraph.Link> byIndex =
        Comparator.comparingLong(
            link ->
                indexes.stream()
                    .takeWhile(
                        index -> !index.parts().get(0).isColumn(link.key().parentColumns().get(0)))
                    .count());
    return links.stream()
        .sorted(byIndex.thenComparing(link -> link.child().database() + '/' + link.key().name()))
        .toList();
  }

  void apply(Target target, Change change) {
    TableWriter rows = target.rows();
    Backlog backlog = target.backlog();
    if (backlog != null) {
      hold(target, backlog, change);
    } else if (rows != null && !change.isWhole() && !target.isRunning()) {
      draft.reloadAsSnapshot(Set.of(target.name()), NEEDS_OLD_ROWS);
    } else if (rows != null) {
      try {
        if (change.isWhole()) {
          rows.apply(change);
        } else {
          applyPartial(requireNonNull(target.layout()), rows, change);
        }
      } catch (CannotFollow e) {
        draft.reload(target.name(), e.reason());
      }
    }
    cascade(target, change);
  }

  private void applyPartial(TableLayout layout, TableWriter rows, Change change) {
    virtualColumns.completeOldRow(layout, change);
    rows.apply(change, filled -> virtualColumns.completeNewRow(layout, filled));
  }

  private void hold(Target target, Backlog backlog, Change change) {
    boolean repeatable =
        change.isWhole()
            && !requireNonNull(target.layout()).isMultiset()
            && target.cascades().stream()
                .noneMatch(each -> backlog.tables().contains(each.child()) && each.mayFire(change));
    backlog.add(new Held(target.name(), target.shape(), null, change).encode(), repeatable);
  }

  private void cascade(Target parent, Change change) {
    List<Cascade> cascades = parent.cascades();
    for (int i = 0; i < cascades.size(); i++) {
      Cascade cascade = cascades.get(i);
      if (cascade.mayFire(change) && (replaying == null || replaying.contains(cascade.child()))) {
        follow(parent, cascade, change);
      }
    }
  }

  private void follow(Target parent, Cascade cascade, Change change) {
    Target child = target(cascade.child());
    Set<TableName> reach = cascade.reach(change);
    Backlog backlog = child.backlog();
    Change effect = cascade.effect(change);
    if (backlog != null && backlog.tables().containsAll(reach)) {
      if (backlog == parent.backlog()) {
        return;
      }
      if (effect != null) {
        backlog.add(
            new Held(child.name(), child.shape(), cascade.foreignKey(), effect).encode(), false);
        return;
      }
    }
    if (effect != null && child.isRunning() && child.rows() != null) {
      changeChildren(child, cascade.foreignKey(), effect, reach);
      return;
    }
    Set<TableName> together = new HashSet<>(reach);
    if (effect == null && !parent.isRunning()) {
      together.add(parent.name());
    }
    draft.reloadAsSnapshot(
        together, "a cascade from " + parent.name() + " passed through rows that the mirror lacks");
  }

  private void changeChildren(
      Target child, String foreignKey, Change effect, Set<TableName> reach) {
    TableLayout layout = requireNonNull(child.layout());
    TableWriter rows = requireNonNull(child.rows());
    List<MirroredColumn> columns = Cascade.columns(layout, keyColumns(layout, foreignKey));
    try {
      rows.forEachEqual(
          columns,
          effect.before,
          child.cascades().stream().anyMatch(onward -> onward.reaches(child.name())),
          row -> {
            Change change = childChange(layout, row, columns, effect);
            rows.write(change);
            cascade(child, change);
          });
    } catch (CannotFollow e) {
      reach.forEach(name -> draft.reload(name, e.reason()));
    }
  }

  private static List<String> keyColumns(TableLayout layout, String foreignKey) {
    return layout.definition().foreignKeys().stream()
        .filter(key -> key.name().equals(foreignKey))
        .findFirst()
        .orElseThrow()
        .columns();
  }

  private Change childChange(
      TableLayout layout, Row row, List<MirroredColumn> columns, Change effect) {
    Change change = new Change(row, effect.hasAfter ? row.copy() : row);
    change.hasBefore = true;
    change.hasAfter = effect.hasAfter;
    change.cascades = true;
    if (effect.hasAfter) {
      if (layout.definition().rowEnd().isPresent()) {
        throw new CannotFollow("a cascade gave system-versioned rows a new start");
      }
      columns.forEach(
          column -> change.after.set(column.position(), effect.after, column.position()));
      virtualColumns.recompute(layout, columns, change.after);
    }
    return change;
  }

  /** Applies a change of an XA transaction, now that it is committed. */
  void applyCommitted(Held held) {
    Target target = target(held.table());
    Change change = held.change();
    if (change != null && target.layout() != null && target.shape() == held.shape()) {
      apply(target, change);
    } else {
      draft.reloadWithDescendants(held.table(), "the rows of an XA transaction were not available");
    }
  }

  /** Brings the tables of a snapshot, which are now running, up to the present. */
  void replay(Backlog backlog) {
    replaying = backlog.tables();
    try {
      backlog.forEach((entry, maybeApplied) -> replay(Held.decode(entry), maybeApplied));
    } finally {
      replaying = null;
    }
  }

  private void replay(Held held, boolean maybeApplied) {
    Target target = target(held.table());
    Change change = requireNonNull(held.change());
    TableWriter rows = target.rows();
    if (held.foreignKey() == null) {
      if (maybeApplied && rows != null) {
        rows.overwrite(change);
      } else {
        apply(target, change);
      }
    } else if (rows != null) {
      changeChildren(target, held.foreignKey(), change, requireNonNull(replaying));
    } else {
      draft.reloadWithDescendants(held.table(), NEEDS_OLD_ROWS);
    }
  }
}
