package io.mzmysql.replication.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ColumnDefinition.Generation;
import io.mzmysql.replication.schema.ForeignKey.Action;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import java.io.DataInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what {@link DefinitionWriter} wrote. The store checks the version and the checksum. */
public final class DefinitionReader {
  private final DataInput in;

  public DefinitionReader(DataInput in) {
    this.in = in;
  }

  public DatabaseDefinition database() throws IOException {
    return new DatabaseDefinition(text(), collation());
  }

  public TableName name() throws IOException {
    return new TableName(text(), text());
  }

  public TableDefinition table() throws IOException {
    return new TableDefinition(
        name(),
        list(this::column),
        list(this::index),
        list(this::foreignKey),
        list(() -> new CheckConstraint(text(), text(), in.readBoolean())),
        new TableOptions(text(), collation(), text(), map(), text()),
        in.readInt(),
        list(in::readInt));
  }

  public ViewDefinition view() throws IOException {
    return new ViewDefinition(
        name(),
        text(),
        list(this::column),
        collation(),
        text(),
        new ViewDefinition.Properties(text(), in.readBoolean(), text(), text(), text()),
        optional(this::text));
  }

  private ColumnDefinition column() throws IOException {
    return new ColumnDefinition(
        in.readInt(),
        text(),
        type(),
        columnDefault(),
        Set.copyOf(list(() -> Attribute.valueOf(text()))),
        optional(() -> new Generation(text(), in.readBoolean())),
        optional(in::readLong),
        text());
  }

  public MySqlType type() throws IOException {
    return new MySqlType(
        MySqlType.Kind.valueOf(text()),
        in.readLong(),
        in.readByte(),
        in.readBoolean(),
        in.readBoolean(),
        collation(),
        list(this::text));
  }

  private ColumnDefault columnDefault() throws IOException {
    return switch (text()) {
      case "none" -> ColumnDefault.NONE;
      case "now" -> ColumnDefault.NOW;
      case "null" -> ColumnDefault.NULL;
      case "computed" -> new ColumnDefault.Computed(text());
      case "bytes" -> new Constant(HexFormat.of().parseHex(text()));
      case "long" -> new Constant(Long.valueOf(text()));
      case "double" -> new Constant(Double.valueOf(text()));
      case "decimal" -> new Constant(new BigDecimal(text()));
      case "text" -> new Constant(text());
      default -> throw new IOException("A stored column has an unknown kind of default");
    };
  }

  private IndexDefinition index() throws IOException {
    return new IndexDefinition(
        text(),
        IndexDefinition.Kind.valueOf(text()),
        list(() -> new Part(text(), in.readBoolean(), in.readInt(), in.readBoolean())),
        in.readBoolean(),
        text(),
        map(),
        in.readBoolean());
  }

  private ForeignKey foreignKey() throws IOException {
    return new ForeignKey(
        text(),
        list(this::text),
        name(),
        list(this::text),
        Action.valueOf(text()),
        Action.valueOf(text()));
  }

  private Collation collation() throws IOException {
    String name = text();
    return Collation.named(name).orElseThrow(() -> new IOException("Unknown collation " + name));
  }

  private Map<String, String> map() throws IOException {
    return list(() -> Map.entry(text(), text())).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public String text() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  public <T> List<T> list(Item<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(reader.read());
    }
    return items;
  }

  public <T> @Nullable T optional(Item<T> reader) throws IOException {
    return in.readBoolean() ? reader.read() : null;
  }

  /** Reads one item. */
  public interface Item<T> {
    T read() throws IOException;
  }
}
