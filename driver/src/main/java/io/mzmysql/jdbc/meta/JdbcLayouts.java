package io.mzmysql.jdbc.meta;

import static io.mzmysql.jdbc.meta.Layout.yesOrNo;
import static java.util.Objects.requireNonNullElse;

import io.mzmysql.jdbc.meta.ConstraintFacts.KeyColumn;
import io.mzmysql.jdbc.result.JdbcType;
import io.mzmysql.jdbc.result.TypeMapping;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of DatabaseMetaData's results, with the values that Connector/J gives. */
final class JdbcLayouts {
  private static final int BUFFER_LENGTH = 65535;
  private static final int GEOMETRY_SIZE = 65535;
  private static final int TIME_SIZE = "23:59:59".length();
  private static final int JSON_SIZE = 1 << 30;

  /** A column of a foreign key, with the name of a key of its parent. */
  record Reference(KeyColumn column, @Nullable String parentKey) {
    ForeignKey key() {
      return column.constraint().reference();
    }

    TableName child() {
      return column.constraint().table();
    }
  }

  private final TypeMapping mapping;
  private final boolean mariaDb;

  JdbcLayouts(TypeMapping mapping, boolean mariaDb) {
    this.mapping = mapping;
    this.mariaDb = mariaDb;
  }

  private static <R> Layout<R> withTable(
      Layout<R> layout, String prefix, Function<R, TableName> table) {
    return layout
        .text(prefix + "TABLE_CAT", subject -> table.apply(subject).database())
        .nulls(prefix + "TABLE_SCHEM")
        .text(prefix + "TABLE_NAME", subject -> table.apply(subject).table());
  }

  static String tableType(Relation relation) {
    return relation.type().endsWith("VIEW") ? relation.type() : "TABLE";
  }

  Layout<Relation> tables() {
    return withTable(new Layout<>(), "", Relation::name)
        .text("TABLE_TYPE", JdbcLayouts::tableType)
        .text("REMARKS", Relation::comment)
        .nulls("TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION");
  }

  Layout<ColumnFacts> columns() {
    return withType(withTable(new Layout<>(), "", c -> c.relation().name()))
        .integer("NUM_PREC_RADIX", c -> 10)
        .integer("NULLABLE", c -> c.column().nullable())
        .text("REMARKS", c -> c.column().comment())
        .text("COLUMN_DEF", ColumnFacts::defaultText)
        .integer("SQL_DATA_TYPE", c -> 0)
        .integer("SQL_DATETIME_SUB", c -> 0)
        .integer("CHAR_OCTET_LENGTH", c -> capped(c.octetLength()))
        .integer("ORDINAL_POSITION", ColumnFacts::position)
        .text("IS_NULLABLE", c -> yesOrNo(c.column().nullable()))
        .nulls("SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE")
        .nulls(Layout.SMALLINT, "SOURCE_DATA_TYPE")
        .text("IS_AUTOINCREMENT", c -> yesOrNo(c.column().has(Attribute.AUTO_INCREMENT)))
        .text("IS_GENERATEDCOLUMN", c -> yesOrNo(isGenerated(c)));
  }

  /** Connector/J looks for the word, which MySQL also uses for a computed default. */
  private boolean isGenerated(ColumnFacts facts) {
    return mariaDb ? facts.column().generation() != null : facts.extra().contains("GENERATED");
  }

  /** For the best row identifier and for the version columns. */
  Layout<ColumnFacts> specialColumns(@Nullable Integer scope) {
    return withType(new Layout<ColumnFacts>().small("SCOPE", c -> scope))
        .small("PSEUDO_COLUMN", c -> DatabaseMetaData.bestRowNotPseudo);
  }

  private Layout<ColumnFacts> withType(Layout<ColumnFacts> layout) {
    return layout
        .text("COLUMN_NAME", c -> c.column().name())
        .integer("DATA_TYPE", c -> jdbcType(c.type()).code())
        .text(
            "TYPE_NAME",
            c -> c.type().isLabelled() ? c.type().kind().name() : jdbcType(c.type()).name())
        .integer("COLUMN_SIZE", this::size)
        .integer("BUFFER_LENGTH", c -> BUFFER_LENGTH)
        .integer(
            "DECIMAL_DIGITS",
            c ->
                c.type().isNumeric() && !c.type().isInteger()
                    ? requireNonNullElse(c.numericScale(), 0)
                    : null);
  }

  private JdbcType jdbcType(MySqlType type) {
    return JdbcType.of(type, mapping);
  }

  private @Nullable Number size(ColumnFacts column) {
    MySqlType type = column.type();
    return switch (type.kind()) {
      case YEAR, DATE, DATETIME, TIMESTAMP -> type.length();
      case TIME -> type.scale() == 0 ? TIME_SIZE : TIME_SIZE + 1 + type.scale();
      case JSON -> JSON_SIZE;
      case GEOMETRY -> GEOMETRY_SIZE;
      case MEDIUMINT -> type.unsigned() ? 8 : 7;
      case TINYINT -> jdbcType(type).code() == Types.BIT ? 1 : 3;
      case SMALLINT, INT, BIGINT, DECIMAL, FLOAT, DOUBLE, BIT -> column.numericPrecision();
      default -> capped(column.characterLength());
    };
  }

  private static @Nullable Long capped(@Nullable Long length) {
    return length == null ? null : Math.min(length, Integer.MAX_VALUE);
  }

  Layout<IndexPartFacts> primaryKeys() {
    return withTable(new Layout<IndexPartFacts>(), "", p -> p.relation().name())
        .text("COLUMN_NAME", IndexPartFacts::column)
        .small("KEY_SEQ", IndexPartFacts::position)
        .text("PK_NAME", p -> p.index().name());
  }

  Layout<IndexPartFacts> indexes() {
    return withTable(new Layout<IndexPartFacts>(), "", p -> p.relation().name())
        .add("NON_UNIQUE", Layout.FLAG, p -> !p.index().unique())
        .nulls("INDEX_QUALIFIER")
        .text("INDEX_NAME", p -> p.index().name())
        .small("TYPE", p -> DatabaseMetaData.tableIndexOther)
        .small("ORDINAL_POSITION", IndexPartFacts::position)
        .text("COLUMN_NAME", IndexPartFacts::column)
        .text("ASC_OR_DESC", IndexPartFacts::direction)
        .nulls(MySqlType.BIGINT, "CARDINALITY")
        .add("PAGES", MySqlType.BIGINT, p -> 0)
        .nulls("FILTER_CONDITION");
  }

  Layout<Reference> references() {
    Layout<Reference> parent =
        withTable(new Layout<Reference>(), "PK", r -> r.key().parent())
            .text("PKCOLUMN_NAME", r -> r.column().parentColumn());
    return withTable(parent, "FK", Reference::child)
        .text("FKCOLUMN_NAME", r -> r.column().name())
        .small("KEY_SEQ", r -> r.column().position())
        .small("UPDATE_RULE", r -> rule(r.key().onUpdate()))
        .small("DELETE_RULE", r -> rule(r.key().onDelete()))
        .text("FK_NAME", r -> r.key().name())
        .text("PK_NAME", Reference::parentKey)
        .small("DEFERRABILITY", r -> DatabaseMetaData.importedKeyNotDeferrable);
  }

  private static int rule(ForeignKey.Action action) {
    return switch (action) {
      case CASCADE -> DatabaseMetaData.importedKeyCascade;
      case SET_NULL -> DatabaseMetaData.importedKeySetNull;
      case SET_DEFAULT -> DatabaseMetaData.importedKeySetDefault;
      case RESTRICT, NO_ACTION -> DatabaseMetaData.importedKeyRestrict;
    };
  }
}
