package io.mzmysql.replication.mirror;

import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.store.Row;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A column that the mirror stores and serves.
 *
 * @param position its place in {@link TableLayout#columns} and in the store's rows
 * @param definition as readers see it; that of a column in {@code textColumns} has a text type
 * @param codec reads the stored values
 * @param upstream the codec of the column's type in MySQL
 */
public record MirroredColumn(
    int position, ColumnDefinition definition, Codec codec, Codec upstream) {
  public String name() {
    return definition.name();
  }

  public MySqlType type() {
    return definition.type();
  }

  /** Whether it is stored as MySQL's text of another type. */
  public boolean asText() {
    return codec != upstream;
  }

  /** The column as readers see it when it is given as text of the given type. */
  MirroredColumn asText(MySqlType textType) {
    ColumnDefinition served = definition.withType(textType);
    if (definition.defaultValue() instanceof ColumnDefault.Constant constant) {
      Object value = constant.value();
      served =
          served.withDefault(
              new ColumnDefault.Constant(value == null ? null : text(value, type())));
    }
    return new MirroredColumn(position, served, Codec.of(textType), upstream);
  }

  /** The column as readers see it when they ask for its text. */
  public MirroredColumn asServedText() {
    return type().isText() ? this : asText(Layouts.textType(type()));
  }

  /** Turns a value that {@link #upstream} has put in a row into its text. */
  public void convertToText(Row row) {
    Object value = upstream.get(row, position);
    codec.set(value == null ? null : text(value, upstream.type()), row, position);
  }

  /** Stores a run-time value of the upstream type. */
  public void set(@Nullable Object value, Row row) {
    upstream.set(value, row, position);
    if (asText()) {
      convertToText(row);
    }
  }

  /** Bytes have no text, so they are written as MySQL's client writes them. */
  public static String text(Object value, MySqlType type) {
    if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return type.kind() == MySqlType.Kind.BIT
        ? Long.toUnsignedString((Long) value)
        : ValueText.of(value, type);
  }
}
