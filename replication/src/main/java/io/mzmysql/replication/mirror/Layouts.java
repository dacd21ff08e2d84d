package io.mzmysql.replication.mirror;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.settings.NamePattern;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.TypeChange;
import io.mzmysql.replication.types.json.JsonStorage;
import io.mzmysql.replication.types.text.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays tables out as the user's options say. */
public final class Layouts {
  private static final MySqlType TEXT =
      MySqlType.text(MySqlType.LONG_BYTES, Collation.UTF8MB4_0900_AI_CI);

  private static final Set<String> UNLOGGED_ENGINES =
      Set.of("FEDERATED", "MRG_MYISAM", "CONNECT", "OQGRAPH", "SPHINX", "SPIDER");

  /** The names that gh-ost and pt-online-schema-change give to a table's new and old twin. */
  private static final Pattern SHADOW = Pattern.compile("_+(.+)_(?:gho|del|new|old)");

  private final Selection selection;
  private final boolean allIndexes;
  private final boolean skipUnsupported;

  public Layouts(MirrorSettings settings) {
    selection = settings.selection();
    allIndexes = !settings.orderByOnlyPrimaryKey();
    skipUnsupported = settings.skipUnsupportedTables();
  }

  /** The table under a definition, laid out for an empty store table. */
  public MirroredTable fresh(MirroredTable table, TableDefinition definition) {
    return fresh(table, definition, 0);
  }

  /** The same, for a copy of about so many bytes. */
  public MirroredTable fresh(MirroredTable table, TableDefinition definition, long bytes) {
    Map<String, String> excluded = excluded(table, definition.columnNames());
    return table.withLayout(
        TableLayout.fresh(definition, storedTypes(table, definition, excluded, bytes), allIndexes),
        excluded);
  }

  /**
   * The table under a definition whose columns kept their ids and values, laid out so that its
   * stored rows still serve. Empty if they cannot.
   *
   * @param fills the value of each new column in the rows that exist, by column id
   */
  public Optional<MirroredTable> altered(
      MirroredTable table, TableDefinition definition, Map<Integer, ColumnDefault.Constant> fills) {
    TableLayout old = table.knownLayout();
    Map<String, String> excluded = excluded(table, definition.columnNames());
    Map<Integer, ColumnStorage> places = new HashMap<>();
    int nextId = old.storage().nextId();
    for (Map.Entry<Integer, MySqlType> stored :
        storedTypes(table, definition, excluded, 0).entrySet()) {
      ColumnDefinition column = definition.column(stored.getKey()).orElseThrow();
      ColumnStorage place =
          old.storage().columns().containsKey(column.id())
              ? kept(old, column, stored.getValue(), nextId)
              : added(column, stored.getValue(), fills.get(column.id()), nextId);
      if (place == null) {
        return Optional.empty();
      }
      places.put(column.id(), place);
      nextId = Math.max(nextId, place.id() + 1);
    }
    var storage = old.storage().withColumns(places, nextId, allIndexes);
    if (old.isMultiset() && !storage.hashedIds().equals(old.hashedIds())) {
      storage = storage.rehashed();
    }
    return Optional.of(table.withLayout(new TableLayout(definition, storage), excluded));
  }

  /** The store's ids of the columns that a table holds and these options exclude. */
  List<Integer> excludedStoreColumns(MirroredTable table) {
    TableLayout layout = table.knownLayout();
    Map<String, String> excluded = excluded(table, layout.definition().columnNames());
    return layout.columns().stream()
        .filter(column -> excluded.containsKey(NameCase.INSENSITIVE.fold(column.name())))
        .map(column -> layout.schema().columns().get(column.position()).id())
        .toList();
  }

  /** Why a table cannot be mirrored under these options, with the remedy. */
  public Optional<String> refusal(MirroredTable table) {
    TableLayout layout = table.knownLayout();
    String engine = layout.definition().options().engine();
    if (UNLOGGED_ENGINES.contains(engine.toUpperCase(Locale.ROOT))) {
      return Optional.of(
          "the rows of a "
              + engine
              + " table change with no trace in its binlog. Add it to excludeTables.");
    }
    return layout.definition().primaryKey().stream()
        .flatMap(key -> key.parts().stream())
        .filter(part -> layout.column(part.text()) == null)
        .findFirst()
        .map(
            part ->
                "excludeColumns names %s, which is part of the primary key. Take it out of excludeColumns, or add the table to excludeTables."
                    .formatted(Quote.name(part.text())))
        .or(() -> MariaDbRefusals.of(layout));
  }

  /** A table that cannot be mirrored: failed, or with {@code skipUnsupportedTables} unlisted. */
  public MirroredTable refused(MirroredTable table, String why) {
    return table
        .withName(table.name(), skipUnsupported ? MirroredTable.Role.PARENT : table.role())
        .failed(why);
  }

  private static @Nullable ColumnStorage kept(
      TableLayout old, ColumnDefinition column, MySqlType stored, int nextId) {
    ColumnStorage place = requireNonNull(old.storage().columns().get(column.id()));
    MySqlType from = old.definition().column(column.id()).orElseThrow().type();
    MySqlType to = column.type();
    if (place.type().kind() == Kind.JSON) {
      return stored.kind() == Kind.JSON ? place : null;
    }
    boolean wasText = !place.type().equals(from);
    boolean isText = !stored.equals(to);
    TypeChange change = TypeChange.between(from, to);
    if (wasText || isText) {
      boolean sameText = from.equals(to) || (to.isLabelled() && change == TypeChange.SAME_STORED);
      return wasText && isText && sameText ? place.retyped(stored) : null;
    }
    return switch (change) {
      // Older rows are padded to the type's length as they are read, so that type must stay.
      case SAME_STORED ->
          place.isPaddedOnReading() && !from.equals(to)
              ? place.converted(nextId, to)
              : place.retyped(to);
      case CONVERTIBLE -> place.converted(nextId, to);
      case REWRITTEN -> null;
    };
  }

  private static @Nullable ColumnStorage added(
      ColumnDefinition column, MySqlType stored, ColumnDefault.@Nullable Constant fill, int id) {
    if (fill == null) {
      return null;
    }
    Object value = fill.value();
    if (value != null && stored.kind() != column.type().kind()) {
      value = MirroredColumn.text(value, column.type());
    }
    return ColumnStorage.filled(id, stored, value);
  }

  private Map<Integer, MySqlType> storedTypes(
      MirroredTable table, TableDefinition definition, Map<String, String> excluded, long bytes) {
    TableName name = definition.name();
    Map<Integer, MySqlType> types = new LinkedHashMap<>();
    for (ColumnDefinition column : definition.columns()) {
      MySqlType type = column.type();
      // All that matters of a parent is what a foreign key can refer to.
      boolean wanted =
          table.role() != MirroredTable.Role.PARENT
              || isIndexed(definition, column)
              || column.has(ColumnDefinition.Attribute.ROW_END);
      if (wanted && !excluded.containsKey(NameCase.INSENSITIVE.fold(column.name()))) {
        boolean asText =
            !type.isText()
                && ruleNames(name)
                    .anyMatch(each -> selection.servesAsText(name.database(), each, column.name()));
        MySqlType own = type.kind() == Kind.JSON ? JsonStorage.forTableOf(bytes).type() : type;
        types.put(column.id(), asText ? textType(type) : own);
      }
    }
    return types;
  }

  private static boolean isIndexed(TableDefinition definition, ColumnDefinition column) {
    return definition.indexes().stream()
        .flatMap(index -> index.parts().stream())
        .anyMatch(part -> part.isColumn(column.name()));
  }

  static MySqlType textType(MySqlType type) {
    return !type.isLabelled() || type.collation().isBinary()
        ? TEXT
        : TEXT.withCollation(type.collation());
  }

  public boolean excludesColumns() {
    return !selection.excludeColumns().isEmpty();
  }

  /**
   * The table with the columns that it may have excluded, so that a rename can be followed before
   * its definition is known.
   */
  public MirroredTable withLikelyExclusions(MirroredTable table) {
    if (table.layout() != null) {
      return table;
    }
    List<String> names = new ArrayList<>(table.excluded().keySet());
    selection
        .excludeColumns()
        .forEach(pattern -> names.add(pattern.parts().get(pattern.parts().size() - 1)));
    return table.withLayout(null, excluded(table, names));
  }

  private Map<String, String> excluded(MirroredTable table, List<String> columns) {
    TableName name = table.name();
    Map<String, String> excluded = new HashMap<>();
    for (NamePattern pattern : selection.excludeColumns()) {
      for (String column : columns) {
        String folded = NameCase.INSENSITIVE.fold(column);
        if (ruleNames(name).anyMatch(each -> pattern.matches(name.database(), each, column))
            || pattern.toString().equals(table.excluded().get(folded))) {
          excluded.putIfAbsent(folded, pattern.toString());
        }
      }
    }
    return excluded;
  }

  /** The names under which column options apply to a table. */
  private static Stream<String> ruleNames(TableName name) {
    Matcher shadow = SHADOW.matcher(name.table());
    return shadow.matches() ? Stream.of(name.table(), shadow.group(1)) : Stream.of(name.table());
  }
}
