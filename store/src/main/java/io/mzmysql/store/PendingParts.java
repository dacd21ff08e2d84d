package io.mzmysql.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parts that are written but not yet published, by the name of their tree. */
final class PendingParts {
  /** Most transactions write no part, and then cost no map. */
  private Map<String, List<Part>> byTree = Map.of();

  void add(Map<String, List<Part>> parts) {
    byTree = byTree.isEmpty() ? new HashMap<>() : byTree;
    parts.forEach(
        (tree, added) -> byTree.computeIfAbsent(tree, name -> new ArrayList<>()).addAll(added));
  }

  Map<String, List<Part>> byTree() {
    return byTree;
  }

  boolean isEmpty() {
    return byTree.isEmpty();
  }

  /** Returns the parts, and forgets them. */
  Map<String, List<Part>> take() {
    Map<String, List<Part>> taken = byTree;
    byTree = Map.of();
    return taken;
  }

  /** Gives the parts up, after they were published or in order to discard them. */
  void handOver(Publisher<?> publisher) {
    publisher.adopt(take().values());
  }
}
