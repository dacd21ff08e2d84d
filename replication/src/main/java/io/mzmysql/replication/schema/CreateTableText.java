package io.mzmysql.replication.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ColumnDefinition.Generation;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** Prints a table as SHOW CREATE TABLE does, without the AUTO_INCREMENT counter. */
public final class CreateTableText {
  private final TableDefinition table;

  private CreateTableText(TableDefinition table) {
    this.table = table;
  }

  /** The statement. TIMESTAMP defaults are printed as the definition has them. */
  public static String of(TableDefinition table) {
    CreateTableText text = new CreateTableText(table);
    StringJoiner lines = new StringJoiner(",\n  ", " (\n  ", "\n)");
    table.columns().forEach(column -> lines.add(text.column(column)));
    table.indexes().forEach(index -> lines.add(text.index(index)));
    table.foreignKeys().forEach(key -> lines.add(text.foreignKey(key)));
    table.checks().forEach(check -> lines.add(check(check)));
    return "CREATE TABLE " + Quote.name(table.name().table()) + lines + text.options();
  }

  /** TEXT or BLOB, which have no literal default and are indexed only by a prefix. */
  public static boolean isLong(MySqlType type) {
    return type.kind() == Kind.TEXT || type.kind() == Kind.BLOB;
  }

  /** CURRENT_TIMESTAMP at the precision of a type. */
  public static String now(MySqlType type) {
    return "CURRENT_TIMESTAMP" + when(type.scale() > 0, "(" + type.scale() + ")");
  }

  /** The default of a BIT column. */
  public static String bits(long value) {
    return "b'" + Long.toBinaryString(value) + "'";
  }

  private String column(ColumnDefinition column) {
    MySqlType type = column.type();
    Generation generation = column.generation();
    return Quote.name(column.name())
        + (" " + CharacterSet.UTF8MB3.convert(type.sql()))
        + collation(column)
        + (generation == null ? "" : generation(generation))
        + (column.nullable() ? when(type.kind() == Kind.TIMESTAMP, " NULL") : " NOT NULL")
        + when(column.srid() != null, " /*!80003 SRID " + column.srid() + " */")
        + defaultClause(column.defaultValue(), type)
        + when(column.has(Attribute.ON_UPDATE_NOW), " ON UPDATE " + now(type))
        + when(column.has(Attribute.AUTO_INCREMENT), " AUTO_INCREMENT")
        + when(!column.visible(), " /*!80023 INVISIBLE */")
        + comment(" COMMENT ", column.comment());
  }

  private static String generation(Generation generation) {
    return " GENERATED ALWAYS AS (%s) %s"
        .formatted(generation.expression(), generation.stored() ? "STORED" : "VIRTUAL");
  }

  private String collation(ColumnDefinition column) {
    if (!column.type().isText() && !column.type().isLabelled()) {
      return "";
    }
    Collation collation = column.type().collation();
    boolean own = column.has(Attribute.OWN_COLLATION);
    boolean differs = !collation.equals(table.options().collation());
    boolean named = own || !isDefault(collation) || (differs && isAlwaysNamed(collation));
    return when(own || differs, " CHARACTER SET " + collation.characterSet())
        + when(named, " COLLATE " + collation);
  }

  /** Whether the character set alone would leave a table's or database's collation in doubt. */
  public static boolean needsNaming(Collation collation) {
    return !isDefault(collation) || isAlwaysNamed(collation);
  }

  private static boolean isDefault(Collation collation) {
    return collation.equals(collation.characterSet().defaultCollation());
  }

  /** A session can change the default collation of utf8mb4. */
  private static boolean isAlwaysNamed(Collation collation) {
    return collation.characterSet() == CharacterSet.UTF8MB4;
  }

  private static String defaultClause(ColumnDefault value, MySqlType type) {
    if (value instanceof ColumnDefault.Constant constant) {
      Object known = constant.value();
      return known == null
          ? when(!isLong(type), " DEFAULT NULL")
          : " DEFAULT " + literal(known, type);
    }
    if (value instanceof ColumnDefault.Computed computed) {
      return " DEFAULT (" + computed.expression() + ")";
    }
    return when(value instanceof ColumnDefault.Now, " DEFAULT " + now(type));
  }

  private static String literal(Object value, MySqlType type) {
    if (type.kind() == Kind.BIT) {
      return bits((Long) value);
    }
    String text = ValueText.of(value, type);
    byte[] bytes = ValueText.bytes(value, type);
    boolean printable =
        CharacterSet.UTF8MB3.convert(text).equals(text)
            && (!type.isBinary() || Arrays.equals(bytes, text.getBytes(UTF_8)));
    return printable ? Quote.shown(text) : "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
  }

  private String index(IndexDefinition index) {
    String head =
        switch (index.kind()) {
          case PRIMARY -> "PRIMARY KEY";
          case PLAIN -> "KEY " + Quote.name(index.name());
          default -> index.kind() + " KEY " + Quote.name(index.name());
        };
    String using = index.options().get("USING");
    String blockSize = index.options().get("KEY_BLOCK_SIZE");
    String parser = index.options().get("WITH PARSER");
    return head
        + index.parts().stream().map(CreateTableText::part).collect(joining(",", " (", ")"))
        + when(using != null, " USING " + using)
        + when(blockSize != null, " KEY_BLOCK_SIZE=" + blockSize)
        + comment(" COMMENT ", index.comment())
        + when(!index.visible(), " /*!80000 INVISIBLE */")
        + (parser == null ? "" : " /*!50100 WITH PARSER " + Quote.name(parser) + " */ ");
  }

  private static String part(Part part) {
    return (part.functional() ? "(" + part.text() + ")" : Quote.name(part.text()))
        + when(part.prefix() > 0, "(" + part.prefix() + ")")
        + when(part.descending(), " DESC");
  }

  private String foreignKey(ForeignKey key) {
    TableName parent = key.parent();
    boolean sameDatabase = parent.database().equals(table.name().database());
    return "CONSTRAINT %s FOREIGN KEY %s REFERENCES %s %s"
            .formatted(
                Quote.name(key.name()),
                names(key.columns()),
                sameDatabase ? Quote.name(parent.table()) : parent.sql(),
                names(key.parentColumns()))
        + when(key.onDelete() != ForeignKey.Action.NO_ACTION, " ON DELETE " + key.onDelete().sql())
        + when(key.onUpdate() != ForeignKey.Action.NO_ACTION, " ON UPDATE " + key.onUpdate().sql());
  }

  private static String names(List<String> columns) {
    return columns.stream().map(Quote::name).collect(joining(", ", "(", ")"));
  }

  private static String check(CheckConstraint check) {
    return "CONSTRAINT %s CHECK (%s)".formatted(Quote.name(check.name()), check.expression())
        + when(!check.enforced(), " /*!80016 NOT ENFORCED */");
  }

  private String options() {
    TableOptions options = table.options();
    Collation collation = options.collation();
    return (" ENGINE=" + options.engine())
        + (" DEFAULT CHARSET=" + collation.characterSet())
        + when(needsNaming(collation), " COLLATE=" + collation)
        + TableOptions.SETTINGS.stream().map(this::setting).collect(joining())
        + comment(" COMMENT=", options.comment())
        + partitioning(options.partitioning());
  }

  private String setting(String name) {
    String value = table.options().settings().get(name);
    if (value == null) {
      return "";
    }
    return switch (name) {
      case "COMPRESSION" -> " COMPRESSION=" + Quote.shown(value);
      case "ENCRYPTION" -> " /*!80016 ENCRYPTION=" + Quote.shown(value) + " */";
      default -> " " + name + "=" + value;
    };
  }

  private static String partitioning(String clause) {
    String version = clause.contains("  COLUMNS(") ? "50500" : "50100";
    return when(!clause.isEmpty(), "\n/*!" + version + " " + clause + " */");
  }

  private static String comment(String keyword, String comment) {
    return when(!comment.isEmpty(), keyword + Quote.shown(comment));
  }

  private static String when(boolean condition, String text) {
    return condition ? text : "";
  }
}
