package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.binlog.RowsEvent;
import io.mzmysql.replication.binlog.TableMap;
import io.mzmysql.replication.mirror.CascadeGraph;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns row events into changes, for the applier or for the open XA transaction. */
final class RowEvents {
  /** What is kept on a TABLE_MAP, so that an event costs no lookup. */
  private static final class Binding {
    final TableName name;
    long revision = -1;
    @Nullable Target target;
    @Nullable TableLayout layout;
    boolean engineAssumed;

    /** Null if the layout is unknown or is not what MySQL logs. */
    @Nullable RowDecoder decoder;

    Binding(TableName name) {
      this.name = name;
    }
  }

  private final Draft draft;
  private final Applier applier;
  private final XaTransactions xa;
  private final AssumedEngines engines;
  private final UnseenParents unseenParents;
  private final NameCase nameCase;
  private long changes;

  RowEvents(
      Draft draft,
      Applier applier,
      XaTransactions xa,
      AssumedEngines engines,
      UnseenParents unseenParents,
      NameCase nameCase) {
    this.engines = engines;
    this.unseenParents = unseenParents;
    this.draft = draft;
    this.applier = applier;
    this.xa = xa;
    this.nameCase = nameCase;
  }

  /** The number of row changes read since the last call. */
  long takeCount() {
    long count = changes;
    changes = 0;
    return count;
  }

  void apply(RowsEvent event) {
    TableMap map = event.table();
    Binding binding = bindingOf(map);
    Target target = target(binding, map);
    boolean mayCascade = event.kind() != RowsEvent.Kind.INSERT && event.hidesCascades();
    boolean held = xa.isOpen();
    if (!held) {
      engines.onRows(binding.name, binding.engineAssumed, event.kind() != RowsEvent.Kind.INSERT);
    }
    List<TableName> unseen = mayCascade ? unseenParents.reachedBy(event) : List.of();
    if (held || target.matters(mayCascade) || !unseen.isEmpty()) {
      applyRows(event, binding, unseen);
    }
  }

  private void applyRows(RowsEvent event, Binding binding, List<TableName> unseen) {
    TableMap map = event.table();
    Target target = target(binding, map);
    boolean held = xa.isOpen();
    boolean reachesUnseen = false;
    RowDecoder decoder = binding.decoder;
    try {
      if (decoder == null) {
        throw new CannotFollow("its rows in the binlog did not match its definition");
      }
      if (event.isOversized()) {
        throw new CannotFollow("a changed row was larger than a third of the heap");
      }
      decoder.open(event);
      for (Change change = decoder.next(); change != null; change = decoder.next()) {
        changes++;
        reachesUnseen =
            reachesUnseen
                || (!unseen.isEmpty()
                    && UnseenParents.mayCascade(requireNonNull(target.layout()), change));
        if (held) {
          xa.hold(target, change);
        } else {
          applier.apply(target(binding, map), change);
        }
      }
    } catch (CannotFollow e) {
      lose(target, event, e.reason());
      reachesUnseen = true;
    }
    for (int i = 0; reachesUnseen && i < unseen.size(); i++) {
      xa.lose(unseen.get(i), UnseenParents.reason(unseen.get(i)));
    }
  }

  private void lose(Target target, RowsEvent event, String reason) {
    if (xa.isOpen()) {
      xa.holdLoss(target.name());
      return;
    }
    MirroredTable table = draft.table(target.name());
    if (table != null && (table.isStored() || table.isRunning())) {
      draft.restart(table, reason);
    }
    if (event.kind() != RowsEvent.Kind.INSERT && event.hidesCascades()) {
      boolean deleting = event.kind() == RowsEvent.Kind.DELETE;
      CascadeGraph graph = draft.graph();
      graph.linksFrom(target.name()).stream()
          .filter(link -> link.actsOn(deleting))
          .flatMap(link -> graph.reach(link, deleting).stream())
          .forEach(
              name -> draft.reload(name, "a cascade from " + target.name() + " could not be read"));
    }
  }

  private Binding bindingOf(TableMap map) {
    if (map.attachment() instanceof Binding binding) {
      return binding;
    }
    Binding binding = new Binding(nameCase.table(map.database(), map.table()));
    map.attach(binding);
    return binding;
  }

  private Target target(Binding binding, TableMap map) {
    if (binding.revision != draft.revision()) {
      binding.revision = draft.revision();
      binding.target = applier.target(binding.name);
      TableLayout layout = binding.target.layout();
      if (layout != binding.layout) {
        binding.layout = layout;
        binding.engineAssumed = layout != null && layout.definition().options().isEngineAssumed();
        boolean matches = layout != null && RowShape.matches(map, layout.definition());
        binding.decoder = matches ? new RowDecoder(map, requireNonNull(layout)) : null;
      }
    }
    return requireNonNull(binding.target);
  }
}
