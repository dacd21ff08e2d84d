package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Kind;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.MySqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What MySQL does to a table's indexes by itself: it drops, names and orders them. */
final class IndexRules {
  private final Draft table;

  /** The columns before the primary key made its own NOT NULL. */
  private final List<ColumnDefinition> declared;

  IndexRules(Draft table) {
    this.table = table;
    declared = List.copyOf(table.columns);
  }

  List<IndexDefinition> complete() {
    List<IndexDefinition> named = new ArrayList<>();
    for (IndexDefinition index : needed()) {
      IndexDefinition exact = withoutUnusedOptions(index.withParts(parts(index)));
      named.add(exact.withName(name(exact, named)));
    }
    // MySQL goes through the keys once, so those before the primary key do not see its effect.
    List<IndexDefinition> early =
        named.stream().takeWhile(index -> index.kind() != Kind.PRIMARY).toList();
    named.sort(
        Comparator.comparing((IndexDefinition index) -> !index.unique())
            .thenComparing(
                index ->
                    index.unique()
                        && isNullable(index, early.contains(index) ? declared : table.columns))
            .thenComparing(index -> index.kind() != Kind.PRIMARY)
            .thenComparing(index -> index.unique() && index.hasPrefix())
            .thenComparing(index -> index.kind() == Kind.FULLTEXT)
            .thenComparing(index -> isVirtual(index)));
    return named;
  }

  /**
   * The indexes of a printed table, which are complete and in order. The text does not tell which
   * are implicit: those are taken to be that look exactly as MySQL would have made them.
   */
  List<IndexDefinition> asPrinted() {
    return table.indexes.stream()
        .filter(index -> !index.implicit())
        .map(index -> index.withName(name(index, List.of())).withImplicit(looksImplicit(index)))
        .toList();
  }

  private boolean looksImplicit(IndexDefinition index) {
    return isNeeded(index, table.indexes.stream().filter(other -> !other.implicit()).toList())
        && table.foreignKeys.stream()
            .filter(key -> isMadeFor(index, key))
            .anyMatch(
                key ->
                    index.name().equals(key.name())
                        || (key.name().contains(ForeignKey.NAME_INFIX)
                            && index
                                .name()
                                .matches(Pattern.quote(key.columns().get(0)) + "(_\\d+)?")));
  }

  /** Whether MySQL may have made the index for a foreign key, whatever its name. */
  static boolean mayBeImplicit(IndexDefinition index, TableDefinition table) {
    return table.foreignKeys().stream().anyMatch(key -> isMadeFor(index, key))
        && isNeeded(index, table.indexes());
  }

  private static boolean isMadeFor(IndexDefinition index, ForeignKey key) {
    return index.kind() == Kind.PLAIN
        && index.parts().equals(key.columns().stream().map(Part::of).toList());
  }

  /** MySQL would have dropped an implicit index whose work another one does. */
  private static boolean isNeeded(IndexDefinition index, List<IndexDefinition> all) {
    return all.stream()
        .noneMatch(other -> !other.equals(index) && serves(other, index.withImplicit(true)));
  }

  /** Leaves out each implicit index whose work another one does. */
  private List<IndexDefinition> needed() {
    List<IndexDefinition> kept = new ArrayList<>();
    for (IndexDefinition index : table.indexes) {
      Optional<IndexDefinition> rival =
          kept.stream().filter(other -> serves(index, other) || serves(other, index)).findFirst();
      if (rival.isEmpty() || serves(index, rival.get())) {
        rival.ifPresent(kept::remove);
        kept.add(index);
      }
    }
    return kept;
  }

  private static boolean serves(IndexDefinition index, IndexDefinition implicit) {
    List<String> columns = implicit.parts().stream().map(Part::text).toList();
    return implicit.implicit()
        && index.startsWith(columns)
        && index.parts().stream().limit(columns.size()).noneMatch(Part::descending);
  }

  private List<Part> parts(IndexDefinition index) {
    return index.parts().stream()
        .map(part -> part.functional() ? part : exact(part, index))
        .toList();
  }

  /** A prefix that covers the whole column is none. */
  private Part exact(Part part, IndexDefinition index) {
    ColumnDefinition column = table.column(part.text());
    MySqlType type = column.type();
    boolean partial =
        index.ordered()
            && takesPrefix(type)
            && (part.prefix() < type.length() || CreateTableText.isLong(type));
    return new Part(column.name(), false, partial ? part.prefix() : 0, part.descending());
  }

  static boolean takesPrefix(MySqlType type) {
    return type.isText() || type.isBinary();
  }

  private IndexDefinition withoutUnusedOptions(IndexDefinition index) {
    Map<String, String> options = new HashMap<>(index.options());
    if (!table.options.engine().equals("MEMORY")) {
      options.remove("USING", "HASH");
    }
    options.remove("KEY_BLOCK_SIZE", "0");
    Part first = index.parts().get(0);
    boolean spatial =
        !first.functional() && table.column(first.text()).type().kind() == MySqlType.Kind.GEOMETRY;
    return new IndexDefinition(
        index.name(),
        spatial ? Kind.SPATIAL : index.kind(),
        index.parts(),
        index.visible(),
        index.comment(),
        options,
        index.implicit());
  }

  private static String name(IndexDefinition index, List<IndexDefinition> earlier) {
    if (index.kind() == Kind.PRIMARY) {
      return "PRIMARY";
    }
    if (!index.name().isEmpty()) {
      return index.name();
    }
    boolean functional = index.parts().stream().anyMatch(Part::functional);
    String base = functional ? "functional_index" : index.parts().get(0).text();
    String name = base;
    for (int number = 2; isTaken(name, earlier); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  private static boolean isTaken(String name, List<IndexDefinition> indexes) {
    return NameCase.same(name, "PRIMARY")
        || indexes.stream().anyMatch(index -> NameCase.same(index.name(), name));
  }

  /** An expression counts as nullable when one of its columns is; only the order depends on it. */
  private static boolean isNullable(IndexDefinition index, List<ColumnDefinition> columns) {
    return columns.stream()
        .filter(ColumnDefinition::nullable)
        .map(ColumnDefinition::name)
        .anyMatch(name -> index.parts().stream().anyMatch(part -> Expressions.uses(part, name)));
  }

  private boolean isVirtual(IndexDefinition index) {
    return index.parts().stream()
        .anyMatch(part -> part.functional() || table.column(part.text()).isVirtual());
  }
}
