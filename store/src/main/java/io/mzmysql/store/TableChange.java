package io.mzmysql.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an open transaction has done to one table. */
final class TableChange {
  enum Kind {
    WRITTEN,
    CREATED,
    ALTERED,
    RETIRED,
    DROPPED
  }

  private final Kind kind;
  private final TableState table;

  /** Parts that hold entries of this transaction that did not fit in memory. */
  private final PendingParts spilled = new PendingParts();

  /** Parts of new indexes, and those that a table takes over from another. */
  private final PendingParts built = new PendingParts();

  private boolean written;

  TableChange(Kind kind, TableState table) {
    this.kind = kind;
    this.table = table;
  }

  Kind kind() {
    return kind;
  }

  TableState table() {
    return table;
  }

  PendingParts built() {
    return built;
  }

  boolean isWritten() {
    return written;
  }

  boolean isSpilled() {
    return !spilled.isEmpty();
  }

  void append(Row row, long version, long mark) {
    written = true;
    table.buffer().append(row, version, mark);
  }

  /** Returns the table as the transaction leaves it, given how it is published now. */
  @Nullable TableState applyTo(@Nullable TableState published) {
    if (kind == Kind.DROPPED) {
      return null;
    }
    if (kind == Kind.CREATED || published == null) {
      return table.adding(built.byTree()).adding(spilled.byTree());
    }
    if (kind == Kind.RETIRED) {
      return published.withoutIndexes();
    }
    TableState base =
        kind == Kind.ALTERED ? table.adding(built.byTree()).inheriting(published) : published;
    return spilled.isEmpty() ? base : base.adding(spilled.byTree());
  }

  void spill(StoreFile file, long version) {
    Entries entries = table.buffer().takeFrom(version, 0);
    if (!entries.isEmpty()) {
      spilled.add(entries.write(table, file, version));
    }
  }

  /** Merges what was spilled, so that only the transaction's net change per key is left. */
  void netSpills(StoreFile file, Publisher<?> publisher, long version) {
    spill(file, version);
    Map<String, List<Part>> pieces = spilled.take();
    for (Tree tree : table.trees()) {
      if (tree.role() != Tree.Role.HISTORY) {
        List<Part> inputs = new ArrayList<>(pieces.getOrDefault(tree.name(), List.of()));
        if (!tree.isIndex()) {
          inputs.addAll(pieces.getOrDefault(table.history().name(), List.of()));
        }
        Rewrite.Result result = new Rewrite(tree, file, version, false).run(inputs);
        spilled.add(Map.of(tree.name(), result.merged(), table.history().name(), result.history()));
      }
    }
    publisher.adopt(pieces.values());
  }

  /** Gives up the new parts, after they were published or in order to discard them. */
  void handOver(Publisher<?> publisher) {
    if (kind != Kind.WRITTEN || isSpilled()) {
      spilled.handOver(publisher);
      built.handOver(publisher);
    }
  }
}
