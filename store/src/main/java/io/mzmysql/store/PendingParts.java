package io.mzmysql.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parts that are written but not yet published, by the name of their tree. */
final class PendingParts {
  private final Map<String, List<Part>> byTree = new HashMap<>();

  void add(Map<String, List<Part>> parts) {
    parts.forEach(
        (tree, added) -> byTree.computeIfAbsent(tree, name -> new ArrayList<>()).addAll(added));
  }

  Map<String, List<Part>> byTree() {
    return byTree;
  }

  boolean isEmpty() {
    return byTree.isEmpty();
  }

  /** Gives the parts up, after they were published or in order to discard them. */
  void handOver(Publisher<?> publisher) {
    publisher.adopt(byTree.values());
    byTree.clear();
  }
}
