package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.CheckConstraint;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What one ALTER TABLE does to the indexes and constraints that the table had. */
final class KeyChanges {
  private final List<Consumer<Draft>> changes = new ArrayList<>();
  private final Map<String, String> newIndexNames = new HashMap<>();

  /** Reads what follows DROP, if it is an index or a constraint. */
  boolean acceptDrop(Tokens in) {
    if (in.accept("PRIMARY", "KEY")) {
      dropIndex("PRIMARY");
    } else if (in.acceptAny("INDEX", "KEY")) {
      dropIndex(Names.read(in));
    } else if (in.accept("FOREIGN", "KEY")) {
      String name = Names.read(in);
      changes.add(table -> dropForeignKey(table, name));
    } else if (in.accept("CHECK")) {
      String name = Names.read(in);
      changes.add(t -> t.checks.remove(Draft.find(t.checks, CheckConstraint::name, name)));
    } else if (in.accept("CONSTRAINT")) {
      String name = Names.read(in);
      changes.add(table -> dropConstraint(table, name));
    } else {
      return false;
    }
    return true;
  }

  void dropIndex(String name) {
    changes.add(table -> dropIndex(table, name));
  }

  /** An index that looked like a foreign key's own may be gone here, while MySQL still had it. */
  private static void dropIndex(Draft table, String name) {
    if (!table.hadForeignKeys()
        || table.indexes.stream().anyMatch(index -> NameCase.same(index.name(), name))) {
      table.indexes.remove(Draft.find(table.indexes, IndexDefinition::name, name));
    }
  }

  /** Engines without foreign keys accept any name. */
  private static void dropForeignKey(Draft table, String name) {
    if (table.options.isInnoDb() || !table.foreignKeys.isEmpty()) {
      table.foreignKeys.remove(Draft.find(table.foreignKeys, ForeignKey::name, name));
    }
  }

  private static void dropConstraint(Draft table, String name) {
    if (!table.foreignKeys.removeIf(key -> NameCase.same(key.name(), name))
        && !table.checks.removeIf(check -> NameCase.same(check.name(), name))) {
      table.indexes.remove(Draft.find(table.indexes, IndexDefinition::name, name));
    }
  }

  /** Reads what follows ALTER, if it is an index or a constraint. */
  boolean acceptAlter(Tokens in) {
    if (in.acceptAny("INDEX", "KEY")) {
      String name = Names.read(in);
      boolean visible = IndexClause.readVisibility(in);
      changes.add(t -> edit(t.indexes, IndexDefinition::name, name, i -> i.withVisible(visible)));
    } else if (in.acceptAny("CHECK", "CONSTRAINT")) {
      String name = Names.read(in);
      boolean enforced = !in.accept("NOT");
      in.expect("ENFORCED");
      UnaryOperator<CheckConstraint> edit =
          c -> new CheckConstraint(c.name(), c.expression(), enforced);
      changes.add(table -> edit(table.checks, CheckConstraint::name, name, edit));
    } else {
      return false;
    }
    return true;
  }

  private static <T> void edit(
      List<T> items, Function<T, String> nameOf, String name, UnaryOperator<T> edit) {
    int position = Draft.find(items, nameOf, name);
    items.set(position, edit.apply(items.get(position)));
  }

  void renameIndex(String oldName, String newName) {
    newIndexNames.put(NameCase.INSENSITIVE.fold(oldName), newName);
  }

  void applyTo(Draft draft) {
    changes.forEach(change -> change.accept(draft));
    draft.indexes.replaceAll(
        index -> {
          String newName = newIndexNames.get(NameCase.INSENSITIVE.fold(index.name()));
          return newName == null ? index : index.withName(newName).withImplicit(false);
        });
  }
}
