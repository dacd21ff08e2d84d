package io.mzmysql.jdbc.meta;

import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ColumnDefinition.Generation;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.CharacterSet;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A column, in the terms of information_schema.COLUMNS.
 *
 * @param position from 1
 */
record ColumnFacts(Relation relation, int position, ColumnDefinition column) {
  MySqlType type() {
    return column.type();
  }

  /** The dictionary holds its text in utf8mb3. */
  String declaration() {
    return CharacterSet.UTF8MB3.convert(type().sql());
  }

  /** What MySQL's information_schema.COLUMNS says of it. */
  Asked ask(String label, @Nullable Object otherwise) {
    TableName table = relation.name();
    return Asked.Place.COLUMNS.ask(
        label, otherwise, table.database(), table.table(), column.name());
  }

  /** MySQL rewrites an expression, and keeps a TIMESTAMP in the zone of the session that set it. */
  @Nullable Object defaultText() {
    ColumnDefault value = column.defaultValue();
    if (value instanceof ColumnDefault.Computed computed) {
      return ask("COLUMN_DEFAULT", escaped(computed.expression()));
    }
    if (value instanceof ColumnDefault.Constant constant) {
      Object known = constant.value();
      String text = known == null ? null : constantText(known);
      return text != null && type().kind() == Kind.TIMESTAMP ? ask("COLUMN_DEFAULT", text) : text;
    }
    return value instanceof ColumnDefault.Now ? CreateTableText.now(type()) : null;
  }

  private String constantText(Object value) {
    if (value instanceof byte[] bytes) {
      int length = 0;
      while (length < bytes.length && bytes[length] != 0) {
        length++;
      }
      return bytes.length == 0
          ? ""
          : "0x" + HexFormat.of().withUpperCase().formatHex(bytes, 0, length);
    }
    return type().kind() == Kind.BIT
        ? CreateTableText.bits((Long) value)
        : CharacterSet.UTF8MB3.convert(ValueText.of(value, type()));
  }

  /** information_schema escapes an expression once more than SHOW CREATE TABLE does. */
  static String escaped(String expression) {
    return expression.replace("\\", "\\\\").replace("'", "\\'");
  }

  Object generationExpression() {
    Generation generation = column.generation();
    return generation == null ? "" : ask("GENERATION_EXPRESSION", escaped(generation.expression()));
  }

  @Nullable Long octetLength() {
    if (type().kind() == Kind.TEXT || type().isBinary() || type().kind() == Kind.VECTOR) {
      return type().length();
    }
    return type().isText() || type().isLabelled()
        ? type().length() * type().characterSet().maxBytes()
        : null;
  }

  @Nullable Long characterLength() {
    if (type().kind() == Kind.TEXT) {
      return type().length() / type().characterSet().encode(" ").length;
    }

    return octetLength() == null ? null : type().length();
  }

  @Nullable Integer numericPrecision() {
    return switch (type().kind()) {
      case TINYINT, SMALLINT, INT -> MySqlType.integer(type().kind(), true).precision();
      case MEDIUMINT -> 7;
      case BIGINT -> type().unsigned() ? 20 : 19;
      case DECIMAL, FLOAT, DOUBLE, BIT -> type().precision();
      default -> null;
    };
  }

  @Nullable Integer numericScale() {
    return type().isNumeric() && type().scale() != MySqlType.FLOATING ? type().scale() : null;
  }

  @Nullable Integer temporalPrecision() {
    return type().isTemporal() && type().kind() != Kind.DATE ? type().scale() : null;
  }

  @Nullable String collation() {
    return hasCollation() ? type().collation().name() : null;
  }

  @Nullable String characterSet() {
    return hasCollation() ? type().characterSet().sqlName() : null;
  }

  private boolean hasCollation() {
    return (type().isText() || type().isLabelled())
        && !type().collation().isBinary()
        && !type().isFixedBinary();
  }

  /** PRI, UNI, MUL or nothing. */
  String key() {
    if (relation.leadingKey().stream()
        .flatMap(key -> key.parts().stream())
        .anyMatch(part -> part.isColumn(column.name()))) {
      return "PRI";
    }
    List<IndexDefinition> led =
        relation.indexes().stream()
            .filter(index -> index.parts().get(0).isColumn(column.name()))
            .toList();
    if (led.stream().anyMatch(index -> index.unique() && index.parts().size() == 1)) {
      return "UNI";
    }
    return led.isEmpty() ? "" : "MUL";
  }

  String extra() {
    StringJoiner extra = new StringJoiner(" ");
    ColumnDefault value = column.defaultValue();
    if (value instanceof ColumnDefault.Computed || value instanceof ColumnDefault.Now) {
      extra.add("DEFAULT_GENERATED");
    }
    if (column.has(Attribute.ON_UPDATE_NOW)) {
      extra.add("on update " + CreateTableText.now(type()));
    }
    if (column.has(Attribute.AUTO_INCREMENT)) {
      extra.add("auto_increment");
    }
    if (column.generation() != null) {
      extra.add(column.isVirtual() ? "VIRTUAL GENERATED" : "STORED GENERATED");
    }
    if (!column.visible()) {
      extra.add("INVISIBLE");
    }
    return extra.toString();
  }
}
