package io.mzmysql.replication.mirror;

import static java.util.stream.Collectors.toSet;

import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The foreign keys along which one table's changes change another, by the last known layouts. */
public final class CascadeGraph {
  /** A foreign key that acts on deletes or updates. */
  public record Link(TableName child, ForeignKey key) {
    public boolean actsOn(boolean deleting) {
      return changesChild(action(deleting));
    }

    public ForeignKey.Action action(boolean deleting) {
      return deleting ? key.onDelete() : key.onUpdate();
    }

    /** Whether the children are deleted, and not updated. */
    public boolean deletes(boolean deleting) {
      return deleting && key.onDelete() == ForeignKey.Action.CASCADE;
    }
  }

  private final Map<TableName, List<Link>> byParent = new HashMap<>();
  private final Map<TableName, List<Link>> byChild = new HashMap<>();

  public CascadeGraph(Collection<MirroredTable> tables) {
    for (MirroredTable table : tables) {
      TableLayout layout = table.layout();
      for (ForeignKey key :
          layout == null ? List.<ForeignKey>of() : layout.definition().foreignKeys()) {
        if (acts(key)) {
          Link link = new Link(table.name(), key);
          byParent.computeIfAbsent(key.parent(), name -> new ArrayList<>()).add(link);
          byChild.computeIfAbsent(table.name(), name -> new ArrayList<>()).add(link);
        }
      }
    }
  }

  public static boolean acts(ForeignKey key) {
    return changesChild(key.onDelete()) || changesChild(key.onUpdate());
  }

  private static boolean changesChild(ForeignKey.Action action) {
    return action == ForeignKey.Action.CASCADE || action == ForeignKey.Action.SET_NULL;
  }

  public List<Link> linksFrom(TableName parent) {
    return byParent.getOrDefault(parent, List.of());
  }

  public Stream<TableName> allParents() {
    return byParent.keySet().stream();
  }

  public Stream<TableName> parents(TableName child) {
    return byChild.getOrDefault(child, List.of()).stream().map(link -> link.key().parent());
  }

  public Stream<TableName> children(TableName parent) {
    return linksFrom(parent).stream().map(Link::child);
  }

  /** Every table that a delete or an update of the link's parent can change through the link. */
  public Set<TableName> reach(Link link, boolean deleting) {
    record Step(Link link, boolean deleting) {}
    Function<Step, Stream<Step>> onward =
        step -> {
          boolean deletes = step.link().deletes(step.deleting());
          return linksFrom(step.link().child()).stream()
              .filter(next -> next.actsOn(deletes) && (deletes || overlap(step.link(), next)))
              .map(next -> new Step(next, deletes));
        };
    return closure(List.of(new Step(link, deleting)), onward).stream()
        .map(step -> step.link().child())
        .collect(toSet());
  }

  private static boolean overlap(Link changed, Link next) {
    return next.key().parentColumns().stream()
        .anyMatch(a -> changed.key().columns().stream().anyMatch(b -> NameCase.same(a, b)));
  }

  /** The start and everything that steps lead to from it. */
  public static <T> Set<T> closure(Collection<T> start, Function<T, Stream<T>> steps) {
    Set<T> found = new LinkedHashSet<>(start);
    Deque<T> open = new ArrayDeque<>(start);
    while (!open.isEmpty()) {
      steps.apply(open.pop()).filter(found::add).forEach(open::add);
    }
    return found;
  }
}
