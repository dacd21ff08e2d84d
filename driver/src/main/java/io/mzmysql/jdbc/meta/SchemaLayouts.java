package io.mzmysql.jdbc.meta;

import static io.mzmysql.jdbc.meta.Layout.UNSIGNED;
import static io.mzmysql.jdbc.meta.Layout.yesOrNo;
import static io.mzmysql.replication.types.MySqlType.BIGINT;
import static io.mzmysql.replication.types.MySqlType.BIGINT_UNSIGNED;
import static java.util.Objects.requireNonNull;

import io.mzmysql.jdbc.meta.ConstraintFacts.KeyColumn;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.TableOptions;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of the tables of information_schema. */
final class SchemaLayouts {
  private static final String CATALOG = "def";
  private static final int DEFINITION_FORMAT_VERSION = 10;

  private final MySqlType name;

  SchemaLayouts(NameCase nameCase) {
    name = Layout.name(nameCase);
  }

  Layout<DatabaseDefinition> schemata() {
    return new Layout<DatabaseDefinition>()
        .add("CATALOG_NAME", name, d -> CATALOG)
        .add("SCHEMA_NAME", name, DatabaseDefinition::name)
        .text("DEFAULT_CHARACTER_SET_NAME", d -> d.collation().characterSet().sqlName())
        .text("DEFAULT_COLLATION_NAME", d -> d.collation().name())
        .nulls("SQL_PATH")
        .asked(
            Layout.TEXT,
            "DEFAULT_ENCRYPTION",
            (d, label) -> Asked.Place.SCHEMATA.ask(label, null, d.name()));
  }

  private <R> Layout<R> withTable(Layout<R> layout, Function<R, TableName> table) {
    return layout
        .add("TABLE_CATALOG", name, subject -> CATALOG)
        .add("TABLE_SCHEMA", name, subject -> table.apply(subject).database())
        .add("TABLE_NAME", name, subject -> table.apply(subject).table());
  }

  Layout<Relation> tables() {
    return withTable(new Layout<>(), Relation::name)
        .text("TABLE_TYPE", Relation::detailedType)
        .text("ENGINE", asked("ENGINE", option(TableOptions::engine)))
        .integer("VERSION", option(options -> DEFINITION_FORMAT_VERSION))
        .text("ROW_FORMAT", asked("ROW_FORMAT", option(SchemaLayouts::rowFormat)))
        .add("TABLE_ROWS", BIGINT_UNSIGNED, asked("TABLE_ROWS", Relation::estimatedRows))
        .asked(
            BIGINT_UNSIGNED,
            "AVG_ROW_LENGTH DATA_LENGTH MAX_DATA_LENGTH INDEX_LENGTH DATA_FREE AUTO_INCREMENT",
            SchemaLayouts::figure)
        .asked(MySqlType.timestamp(0), "CREATE_TIME UPDATE_TIME CHECK_TIME", SchemaLayouts::figure)
        .text("TABLE_COLLATION", option(options -> options.collation().name()))
        .asked(BIGINT, "CHECKSUM", SchemaLayouts::figure)
        .text("CREATE_OPTIONS", asked("CREATE_OPTIONS", option(SchemaLayouts::createOptions)))
        .add("TABLE_COMMENT", Layout.TEXT.withLength(2048), Relation::comment);
  }

  private static Asked figure(Relation relation, String label) {
    return relation.ask(label, null);
  }

  private static Layout.Value<Relation> asked(String label, Layout.Value<Relation> otherwise) {
    return relation -> relation.ask(label, otherwise.of(relation));
  }

  private static Layout.Value<Relation> option(Layout.Value<TableOptions> option) {
    return relation -> relation.table() == null ? null : option.of(relation.table().options());
  }

  private static @Nullable String rowFormat(TableOptions options) {
    String implied = options.settings().containsKey("KEY_BLOCK_SIZE") ? "COMPRESSED" : "DYNAMIC";
    String format = options.settings().getOrDefault("ROW_FORMAT", implied);
    return options.isInnoDb()
        ? format.charAt(0) + format.substring(1).toLowerCase(Locale.ROOT)
        : null;
  }

  private static String createOptions(TableOptions options) {
    StringJoiner text = new StringJoiner(" ");
    for (String setting :
        List.of(
            "max_rows",
            "min_rows",
            "avg_row_length",
            "row_format",
            "stats_sample_pages",
            "stats_auto_recalc",
            "KEY_BLOCK_SIZE",
            "stats_persistent",
            "pack_keys",
            "checksum",
            "delay_key_write")) {
      String value = options.settings().get(setting.toUpperCase(Locale.ROOT));
      if (value != null) {
        text.add(setting + "=" + value);
      }
    }
    return (options.partitioning().isEmpty() ? text : text.add("partitioned")).toString();
  }

  Layout<ColumnFacts> columns() {
    return withTable(new Layout<ColumnFacts>(), c -> c.relation().name())
        .text("COLUMN_NAME", c -> c.column().name())
        .add("ORDINAL_POSITION", UNSIGNED, ColumnFacts::position)
        .longText("COLUMN_DEFAULT", ColumnFacts::defaultText)
        .text("IS_NULLABLE", c -> yesOrNo(c.column().nullable()))
        .longText("DATA_TYPE", c -> c.type().name())
        .add("CHARACTER_MAXIMUM_LENGTH", BIGINT, ColumnFacts::characterLength)
        .add("CHARACTER_OCTET_LENGTH", BIGINT, ColumnFacts::octetLength)
        .add("NUMERIC_PRECISION", BIGINT_UNSIGNED, ColumnFacts::numericPrecision)
        .add("NUMERIC_SCALE", BIGINT_UNSIGNED, ColumnFacts::numericScale)
        .add("DATETIME_PRECISION", UNSIGNED, ColumnFacts::temporalPrecision)
        .text("CHARACTER_SET_NAME", ColumnFacts::characterSet)
        .text("COLLATION_NAME", ColumnFacts::collation)
        .longText("COLUMN_TYPE", ColumnFacts::declaration)
        .text("COLUMN_KEY", ColumnFacts::key)
        .text("EXTRA", ColumnFacts::extra)
        .text("PRIVILEGES", c -> c.ask("PRIVILEGES", "select"))
        .longText("COLUMN_COMMENT", c -> c.column().comment())
        .longText("GENERATION_EXPRESSION", ColumnFacts::generationExpression)
        .add("SRS_ID", UNSIGNED, c -> c.column().srid());
  }

  Layout<IndexPartFacts> statistics() {
    return withTable(new Layout<IndexPartFacts>(), p -> p.relation().name())
        .integer("NON_UNIQUE", p -> !p.index().unique())
        .add("INDEX_SCHEMA", name, p -> p.relation().name().database())
        .text("INDEX_NAME", p -> p.index().name())
        .add("SEQ_IN_INDEX", UNSIGNED, IndexPartFacts::position)
        .text("COLUMN_NAME", IndexPartFacts::column)
        .text("COLLATION", IndexPartFacts::direction)
        .add("CARDINALITY", BIGINT, p -> p.ask("CARDINALITY", null))
        .add("SUB_PART", BIGINT, IndexPartFacts::prefix)
        .nulls("PACKED")
        .text("NULLABLE", p -> p.nullable() ? "YES" : "")
        .text("INDEX_TYPE", IndexPartFacts::type)
        .text("COMMENT", p -> "")
        .longText("INDEX_COMMENT", p -> p.index().comment())
        .text("IS_VISIBLE", p -> yesOrNo(p.index().visible()))
        .longText("EXPRESSION", IndexPartFacts::expression);
  }

  private <R> Layout<R> constraint(Function<R, ConstraintFacts> constraint) {
    return new Layout<R>()
        .add("CONSTRAINT_CATALOG", name, subject -> CATALOG)
        .add("CONSTRAINT_SCHEMA", name, subject -> constraint.apply(subject).table().database())
        .text("CONSTRAINT_NAME", subject -> constraint.apply(subject).name());
  }

  Layout<ConstraintFacts> tableConstraints() {
    return this.<ConstraintFacts>constraint(c -> c)
        .add("TABLE_SCHEMA", name, c -> c.table().database())
        .add("TABLE_NAME", name, c -> c.table().table())
        .text("CONSTRAINT_TYPE", ConstraintFacts::type)
        .text("ENFORCED", c -> yesOrNo(c.check() == null || c.check().enforced()));
  }

  Layout<KeyColumn> keyColumnUsage() {
    return withTable(constraint(KeyColumn::constraint), k -> k.constraint().table())
        .text("COLUMN_NAME", KeyColumn::name)
        .add("ORDINAL_POSITION", UNSIGNED, KeyColumn::position)
        .add("POSITION_IN_UNIQUE_CONSTRAINT", UNSIGNED, k -> k.ifForeign(key -> k.position()))
        .add("REFERENCED_TABLE_SCHEMA", name, k -> k.ifForeign(key -> key.parent().database()))
        .add("REFERENCED_TABLE_NAME", name, k -> k.ifForeign(key -> key.parent().table()))
        .text("REFERENCED_COLUMN_NAME", KeyColumn::parentColumn);
  }

  Layout<ConstraintFacts> referentialConstraints() {
    return this.<ConstraintFacts>constraint(c -> c)
        .add("UNIQUE_CONSTRAINT_CATALOG", name, c -> CATALOG)
        .add("UNIQUE_CONSTRAINT_SCHEMA", name, c -> c.reference().parent().database())
        .text("UNIQUE_CONSTRAINT_NAME", SchemaLayouts::parentKey)
        .text("MATCH_OPTION", c -> "NONE")
        .text("UPDATE_RULE", c -> c.reference().onUpdate().sql())
        .text("DELETE_RULE", c -> c.reference().onDelete().sql())
        .add("TABLE_NAME", name, c -> c.table().table())
        .add("REFERENCED_TABLE_NAME", name, c -> c.reference().parent().table());
  }

  private static Object parentKey(ConstraintFacts key) {
    String known = key.parentKey();
    return known != null
        ? known
        : Asked.Place.REFERENTIAL_CONSTRAINTS.ask(
            "UNIQUE_CONSTRAINT_NAME", null, key.table().database(), key.name());
  }

  private static Asked checkClause(ConstraintFacts check) {
    String typed = ColumnFacts.escaped(requireNonNull(check.check()).expression());
    return Asked.Place.CHECK_CONSTRAINTS.ask(
        "CHECK_CLAUSE", typed, check.table().database(), check.name());
  }

  Layout<ConstraintFacts> checkConstraints() {
    return this.<ConstraintFacts>constraint(c -> c)
        .longText("CHECK_CLAUSE", SchemaLayouts::checkClause);
  }

  Layout<ViewDefinition> views() {
    return withTable(new Layout<>(), ViewDefinition::name)
        .longText("VIEW_DEFINITION", v -> CharacterSet.UTF8MB3.convert(v.select()))
        .text("CHECK_OPTION", v -> v.properties().checkOption())
        .text("IS_UPDATABLE", v -> yesOrNo(v.properties().updatable()))
        .longText("DEFINER", v -> v.properties().definer())
        .text("SECURITY_TYPE", v -> v.properties().securityType())
        .text("CHARACTER_SET_CLIENT", v -> v.properties().clientCharacterSet())
        .text("COLLATION_CONNECTION", v -> v.collation().name());
  }

  Layout<CharacterSet> characterSets() {
    return new Layout<CharacterSet>()
        .text("CHARACTER_SET_NAME", CharacterSet::sqlName)
        .text("DEFAULT_COLLATE_NAME", set -> set.defaultCollation().name())
        .asked(
            Layout.TEXT,
            "DESCRIPTION",
            (set, label) -> Asked.Place.CHARACTER_SETS.ask(label, null, set.sqlName()))
        .add("MAXLEN", UNSIGNED, CharacterSet::maxBytes);
  }

  Layout<Collation> applicability() {
    return new Layout<Collation>()
        .text("COLLATION_NAME", Collation::name)
        .text("CHARACTER_SET_NAME", c -> c.characterSet().sqlName());
  }

  Layout<Collation> collations() {
    return applicability()
        .add("ID", BIGINT_UNSIGNED, Collation::id)
        .text("IS_DEFAULT", c -> c.equals(c.characterSet().defaultCollation()) ? "Yes" : "")
        .text("IS_COMPILED", c -> "Yes")
        .asked(UNSIGNED, "SORTLEN", (c, label) -> Asked.Place.COLLATIONS.ask(label, null, c.name()))
        .text("PAD_ATTRIBUTE", c -> c.padsWithSpaces() ? "PAD SPACE" : "NO PAD");
  }
}
