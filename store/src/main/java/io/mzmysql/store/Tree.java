package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The stored parts of one shape: a table's rows, its history, or one of its indexes. */
record Tree(Role role, String name, Shape shape, List<Part> parts) {
  enum Role {
    ROWS,
    HISTORY,
    INDEX
  }

  Tree(Role role, Shape shape) {
    this(role, role + " " + shape.name(), shape, List.of());
  }

  boolean isIndex() {
    return role == Role.INDEX;
  }

  Tree with(List<Part> newParts) {
    return new Tree(role, name, shape, List.copyOf(newParts));
  }

  Tree replacing(Collection<Part> removed, Collection<Part> added) {
    List<Part> all = new ArrayList<>(parts);
    all.removeAll(removed);
    all.addAll(added);
    return with(all);
  }
}
