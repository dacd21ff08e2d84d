package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.time.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What MariaDB adds to a table that its declaration does not spell out. */
final class MariaDbTables {
  private static final int MAX_INNODB_KEY_BYTES = 3072;
  private static final int MAX_MYISAM_KEY_BYTES = 1000;

  private MariaDbTables() {}

  /** Reads PERIOD FOR, which stands before the keys in SHOW CREATE TABLE, into its key parts. */
  static boolean acceptPeriod(Tokens in, Session session, Map<String, List<Part>> periods) {
    if (!session.fromDictionary() || !in.accept("PERIOD", "FOR")) {
      return false;
    }
    String name = Names.read(in);
    List<String> bounds = in.parenthesizedList(() -> Names.read(in));
    periods.put(name, List.of(Part.of(bounds.get(1)), Part.of(bounds.get(0))));
    return true;
  }

  /** In a key WITHOUT OVERLAPS, a period stands for its end and its start. */
  static IndexDefinition withoutPeriods(IndexDefinition index, Map<String, List<Part>> periods) {
    return index.withParts(
        index.parts().stream()
            .flatMap(part -> periods.getOrDefault(part.text(), List.of(part)).stream())
            .toList());
  }

  /** Gives a system-versioned table that declares no period its two hidden columns. */
  static void addRowPeriod(Draft table) {
    if (table.columns.stream().noneMatch(column -> column.has(Attribute.ROW_END))) {
      table.columns.add(hidden(table, "row_start", Attribute.ROW_START));
      table.columns.add(hidden(table, "row_end", Attribute.ROW_END));
    }
  }

  private static ColumnDefinition hidden(Draft table, String name, Attribute role) {
    return new ColumnDefinition(
        table.takeColumnId(),
        name,
        MySqlType.timestamp(Times.MAX_FSP),
        ColumnDefault.NONE,
        Set.of(role, Attribute.NOT_NULL, Attribute.INVISIBLE, Attribute.UNDECLARED),
        null,
        null,
        "");
  }

  /** Marks the unique keys that are hashed, on request or for their length, and puts them last. */
  static TableDefinition withLongKeys(TableDefinition table, List<IndexDefinition> declared) {
    List<List<Part>> asked =
        declared.stream().filter(table::isHashed).map(IndexDefinition::parts).toList();
    List<IndexDefinition> indexes = new ArrayList<>(table.indexes());
    indexes.replaceAll(
        index ->
            index.kind() == IndexDefinition.Kind.UNIQUE
                    && (asked.contains(index.parts()) || isLong(index, table))
                ? hashed(index)
                : index);
    indexes.sort(
        Comparator.comparing((IndexDefinition index) -> !index.unique())
            .thenComparing(table::isHashed));
    return new TableDefinition(
        table.name(),
        table.columns(),
        indexes,
        table.foreignKeys(),
        table.checks(),
        table.options(),
        table.nextColumnId(),
        table.grantedPositions());
  }

  private static boolean isLong(IndexDefinition index, TableDefinition table) {
    long bytes = 0;
    for (Part part : index.parts()) {
      MySqlType type = table.column(part.text()).orElseThrow().type();
      if (IndexRules.takesPrefix(type)) {
        long whole = CreateTableText.isLong(type) ? MySqlType.LONG_BYTES : type.length();
        bytes += (part.prefix() > 0 ? part.prefix() : whole) * type.characterSet().maxBytes();
      }
    }
    return bytes > (table.options().isInnoDb() ? MAX_INNODB_KEY_BYTES : MAX_MYISAM_KEY_BYTES);
  }

  private static IndexDefinition hashed(IndexDefinition index) {
    Map<String, String> options = new HashMap<>(index.options());
    options.put("USING", "HASH");
    return new IndexDefinition(
        index.name(),
        index.kind(),
        index.parts(),
        index.visible(),
        index.comment(),
        options,
        false);
  }

  /** Refuses an ALTER TABLE after which MariaDB rewrites more than the statement names. */
  static void requirePlain(TableDefinition old, ColumnChanges changes) {
    if (old.rowEnd().isPresent() || old.options().isSequence()) {
      throw new NotUnderstood("a system-versioned table or a sequence");
    }
    if (old.hasOldUuids()) {
      throw new NotUnderstood("a table with a UUID column from before 10.11.5");
    }
    for (ColumnDefinition column : old.columns()) {
      if (!changes.newName(column.name()).equals(column.name())
          && expressions(old).anyMatch(text -> Expressions.mention(text, column.name()))) {
        throw new NotUnderstood("a new name for a column that an expression uses");
      }
    }
  }

  /** A column's own check, which is named after it, goes with the column's declaration. */
  private static Stream<String> expressions(TableDefinition table) {
    List<String> all = new ArrayList<>();
    table.checks().stream()
        .filter(check -> table.column(check.name()).isEmpty())
        .forEach(check -> all.add(check.expression()));
    for (ColumnDefinition column : table.columns()) {
      if (column.generation() != null) {
        all.add(column.generation().expression());
      } else if (column.defaultValue() instanceof ColumnDefault.Computed computed) {
        all.add(computed.expression());
      }
    }
    return all.stream();
  }
}
