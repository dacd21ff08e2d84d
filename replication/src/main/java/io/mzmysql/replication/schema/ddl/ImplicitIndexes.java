package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * MySQL drops an index that it made for a foreign key once another serves, and does not say which
 * it made. So where an ALTER TABLE depends on that guess, the server's indexes afterwards decide.
 */
public final class ImplicitIndexes {
  private ImplicitIndexes() {}

  /**
   * Applies the statement, under another guess if only that gives the indexes which MySQL has.
   *
   * @param present reads the table from MySQL, where later DDL may have changed it again
   */
  public static Altered apply(
      AlterTable alter, TableDefinition old, Supplier<Optional<TableDefinition>> present) {
    Altered guessed = alter.apply(old);
    List<Altered> others =
        old.indexes().stream()
            .filter(index -> IndexRules.mayBeImplicit(index, old))
            .map(index -> alter.apply(withOtherGuess(old, index)))
            .filter(other -> !outline(other).equals(outline(guessed)))
            .toList();
    if (others.isEmpty()) {
      return guessed;
    }
    List<List<Object>> wanted = present.get().map(ImplicitIndexes::outline).orElse(null);
    return others.stream()
        .filter(other -> other.definition() != null && outline(other).equals(wanted))
        .findFirst()
        .orElse(guessed);
  }

  private static TableDefinition withOtherGuess(TableDefinition table, IndexDefinition index) {
    List<IndexDefinition> indexes = new ArrayList<>(table.indexes());
    indexes.set(indexes.indexOf(index), index.withImplicit(!index.implicit()));
    return table.withIndexes(indexes);
  }

  private static List<List<Object>> outline(Altered altered) {
    return altered.definition() == null ? List.of() : outline(altered.definition());
  }

  /** Without the wording of expressions, which MySQL rewrites. */
  private static List<List<Object>> outline(TableDefinition table) {
    return table.indexes().stream()
        .map(
            index ->
                List.<Object>of(
                    index.name(),
                    index.parts().stream().filter(part -> !part.functional()).toList()))
        .toList();
  }
}
