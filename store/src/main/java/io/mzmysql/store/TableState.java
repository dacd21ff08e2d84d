package io.mzmysql.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table at one moment: its trees, and the log that holds every entry that they lack.
 *
 * @param trees the rows, the history, then the indexes; two alike are one tree
 * @param indexTrees for each index of the schema, its position in {@code trees}
 * @param loading whether older rows may still arrive, so that no delete may be forgotten
 */
record TableState(
    TableSchema schema,
    List<Tree> trees,
    int[] indexTrees,
    WriteBuffer buffer,
    EntryLog log,
    boolean loading) {
  static final int ROWS = 0;
  static final int HISTORY = 1;
  private static final int FIRST_INDEX = 2;

  static TableState empty(TableSchema schema, WriteBuffer.Usage usage, boolean loading) {
    Shape shape = Shape.ofRows(schema);
    List<Tree> trees =
        new ArrayList<>(
            List.of(new Tree(Tree.Role.ROWS, shape), new Tree(Tree.Role.HISTORY, shape)));
    Map<String, Integer> positions = new LinkedHashMap<>(Map.of(shape.name(), ROWS));
    int[] indexTrees = new int[schema.indexes().size()];
    for (int i = 0; i < indexTrees.length; i++) {
      Shape index = Shape.ofIndex(schema, schema.indexes().get(i));
      indexTrees[i] = positions.computeIfAbsent(index.name(), name -> trees.size());
      if (indexTrees[i] == trees.size()) {
        trees.add(new Tree(Tree.Role.INDEX, index));
      }
    }
    WriteBuffer buffer = new WriteBuffer(shape, usage);
    return new TableState(schema, List.copyOf(trees), indexTrees, buffer, buffer.log(), loading);
  }

  Shape shape() {
    return rows().shape();
  }

  Tree rows() {
    return trees.get(ROWS);
  }

  Tree history() {
    return trees.get(HISTORY);
  }

  List<Tree> distinctIndexes() {
    return trees.subList(FIRST_INDEX, trees.size());
  }

  @Nullable Tree tree(String name) {
    return trees.stream().filter(tree -> tree.name().equals(name)).findAny().orElse(null);
  }

  List<Part> parts() {
    return trees.stream().flatMap(tree -> tree.parts().stream()).toList();
  }

  TableState mapTrees(UnaryOperator<Tree> change) {
    return new TableState(
        schema, trees.stream().map(change).toList(), indexTrees, buffer, log, loading);
  }

  /** Adds parts to the trees that they are listed under. */
  TableState adding(Map<String, List<Part>> parts) {
    return mapTrees(tree -> tree.replacing(List.of(), parts.getOrDefault(tree.name(), List.of())));
  }

  /** Takes over the parts of every tree that the table had before a change of schema. */
  TableState inheriting(TableState former) {
    return mapTrees(
            tree -> {
              Tree same = former.tree(tree.name());
              return same == null ? tree : tree.with(same.parts());
            })
        .loading(former.loading);
  }

  TableState withoutIndexes() {
    return new TableState(
        schema.withoutIndexes(), trees.subList(0, FIRST_INDEX), new int[0], buffer, log, loading);
  }

  TableState withCurrentLog() {
    return new TableState(schema, trees, indexTrees, buffer, buffer.log(), loading);
  }

  TableState loading(boolean now) {
    return new TableState(schema, trees, indexTrees, buffer, log, now);
  }
}
