package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a table should hold, in the plainest form: every net change of every key. */
final class Model {
  record Change(List<Object> row, long version, boolean deletes) {}

  private final List<KeyPart> key;
  private final Map<List<Object>, List<Change>> changes = new HashMap<>();

  Model(List<KeyPart> key) {
    this.key = key;
  }

  Model copy() {
    Model copy = new Model(key);
    changes.forEach((id, list) -> copy.changes.put(id, new ArrayList<>(list)));
    return copy;
  }

  /** The live row with the same key, or null. */
  List<Object> find(List<Object> row) {
    List<Change> list = changesOf(row);
    return list.isEmpty() || last(list).deletes() ? null : last(list).row();
  }

  void insert(List<Object> row, long version) {
    changesOf(row).add(new Change(row, version, false));
  }

  void delete(List<Object> row, long version) {
    List<Change> list = changesOf(row);
    if (last(list).version() == version) {
      list.remove(list.size() - 1);
    } else {
      list.add(new Change(row, version, true));
    }
  }

  List<Change> read(
      List<KeyPart> order,
      Predicate<List<Object>> inRange,
      boolean reverse,
      Visibility visibility) {
    List<Change> found = new ArrayList<>();
    for (List<Change> list : changes.values()) {
      if (visibility == Visibility.HISTORY) {
        found.addAll(list);
      } else if (!list.isEmpty() && (visibility == Visibility.LATEST || !last(list).deletes())) {
        found.add(last(list));
      }
    }
    found.removeIf(change -> !inRange.test(change.row()));
    List<KeyPart> whole = new ArrayList<>(order);
    whole.addAll(key);
    found.sort(
        Comparator.comparing(
            Change::row, byParts(whole, false).thenComparing(byParts(whole, true))));
    if (reverse) {
      Collections.reverse(found);
    }
    return found;
  }

  static int compare(Object a, Object b, ValueOrder order) {
    if (a == null || b == null) {
      return Boolean.compare(b == null, a == null);
    }
    if (a instanceof Long x && b instanceof Long y) {
      return order.equals(ValueOrder.UNSIGNED) ? Long.compareUnsigned(x, y) : x.compareTo(y);
    }
    return order == TestStores.IGNORE_CASE
        ? a.toString().compareToIgnoreCase(b.toString())
        : a.toString().compareTo(b.toString());
  }

  private static Comparator<List<Object>> byParts(List<KeyPart> parts, boolean exact) {
    return (a, b) -> {
      for (KeyPart part : parts) {
        int result =
            compare(
                a.get(part.column()),
                b.get(part.column()),
                exact ? ValueOrder.BYTES : part.order());
        if (result != 0) {
          return part.descending() ? -result : result;
        }
      }
      return 0;
    };
  }

  private List<Change> changesOf(List<Object> row) {
    return changes.computeIfAbsent(
        key.stream().map(part -> row.get(part.column())).toList(), id -> new ArrayList<>());
  }

  private static Change last(List<Change> list) {
    return list.get(list.size() - 1);
  }
}
