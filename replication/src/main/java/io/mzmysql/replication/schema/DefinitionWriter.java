package io.mzmysql.replication.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.schema.ColumnDefinition.Generation;
import io.mzmysql.replication.types.MySqlType;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes definitions for the store, in the form that {@link DefinitionReader} reads. Constants of
 * enums and collations go by name, so their order may change and their names may not.
 */
public final class DefinitionWriter {
  private final DataOutput out;

  public DefinitionWriter(DataOutput out) {
    this.out = out;
  }

  public void database(DatabaseDefinition database) throws IOException {
    texts(database.name(), database.collation().name());
  }

  public void name(TableName name) throws IOException {
    texts(name.database(), name.table());
  }

  public void table(TableDefinition table) throws IOException {
    name(table.name());
    list(table.columns(), this::column);
    list(table.indexes(), this::index);
    list(table.foreignKeys(), this::foreignKey);
    list(table.checks(), this::check);
    TableOptions options = table.options();
    texts(options.engine(), options.collation().name(), options.comment());
    map(options.settings());
    text(options.partitioning());
    out.writeInt(table.nextColumnId());
    list(table.grantedPositions(), out::writeInt);
  }

  public void view(ViewDefinition view) throws IOException {
    name(view.name());
    text(view.select());
    list(view.columns(), this::column);
    ViewDefinition.Properties properties = view.properties();
    texts(view.collation().name(), view.createStatement(), properties.checkOption());
    out.writeBoolean(properties.updatable());
    texts(properties.definer(), properties.securityType(), properties.clientCharacterSet());
    optional(view.error(), this::text);
  }

  private void column(ColumnDefinition column) throws IOException {
    out.writeInt(column.id());
    text(column.name());
    type(column.type());
    columnDefault(column.defaultValue());
    list(column.attributes().stream().map(Enum::name).sorted().toList(), this::text);
    optional(column.generation(), this::generation);
    optional(column.srid(), out::writeLong);
    text(column.comment());
  }

  private void generation(Generation generation) throws IOException {
    text(generation.expression());
    out.writeBoolean(generation.stored());
  }

  public void type(MySqlType type) throws IOException {
    text(type.kind().name());
    out.writeLong(type.length());
    out.writeByte(type.scale());
    out.writeBoolean(type.unsigned());
    out.writeBoolean(type.zerofill());
    text(type.collation().name());
    list(type.labels(), this::text);
  }

  private void columnDefault(ColumnDefault value) throws IOException {
    if (value instanceof ColumnDefault.Constant constant) {
      constant(constant.value());
    } else if (value instanceof ColumnDefault.Computed computed) {
      texts("computed", computed.expression());
    } else {
      text(value instanceof ColumnDefault.Now ? "now" : "none");
    }
  }

  private void constant(@Nullable Object value) throws IOException {
    if (value == null) {
      text("null");
    } else if (value instanceof byte[] bytes) {
      texts("bytes", HexFormat.of().formatHex(bytes));
    } else if (value instanceof Long) {
      texts("long", value.toString());
    } else if (value instanceof Double) {
      texts("double", value.toString());
    } else {
      texts(value instanceof BigDecimal ? "decimal" : "text", value.toString());
    }
  }

  private void index(IndexDefinition index) throws IOException {
    texts(index.name(), index.kind().name());
    list(index.parts(), this::part);
    out.writeBoolean(index.visible());
    text(index.comment());
    map(index.options());
    out.writeBoolean(index.implicit());
  }

  private void part(IndexDefinition.Part part) throws IOException {
    text(part.text());
    out.writeBoolean(part.functional());
    out.writeInt(part.prefix());
    out.writeBoolean(part.descending());
  }

  private void foreignKey(ForeignKey key) throws IOException {
    text(key.name());
    list(key.columns(), this::text);
    name(key.parent());
    list(key.parentColumns(), this::text);
    texts(key.onDelete().name(), key.onUpdate().name());
  }

  private void check(CheckConstraint check) throws IOException {
    texts(check.name(), check.expression());
    out.writeBoolean(check.enforced());
  }

  private void map(Map<String, String> map) throws IOException {
    list(new TreeMap<>(map).entrySet(), entry -> texts(entry.getKey(), entry.getValue()));
  }

  private void texts(String... texts) throws IOException {
    for (String text : texts) {
      text(text);
    }
  }

  /** Text of any length, which {@code writeUTF} does not take. */
  public void text(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  public <T> void list(Collection<T> items, Item<T> writer) throws IOException {
    out.writeInt(items.size());
    for (T item : items) {
      writer.write(item);
    }
  }

  public <T> void optional(@Nullable T item, Item<T> writer) throws IOException {
    out.writeBoolean(item != null);
    if (item != null) {
      writer.write(item);
    }
  }

  /** Writes one item. */
  public interface Item<T> {
    void write(T item) throws IOException;
  }
}
