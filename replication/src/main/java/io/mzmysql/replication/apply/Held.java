package io.mzmysql.replication.apply;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.mirror.DataBytes;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.DefinitionReader;
import io.mzmysql.replication.schema.DefinitionWriter;
import io.mzmysql.replication.schema.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A change that waits in a spool, for an XA verdict or for a snapshot's rows.
 *
 * @param shape stands for the columns that the change was decoded for
 * @param foreignKey for a cascade, the table's constraint; the change then has only its columns
 * @param change null if it could not be decoded
 */
record Held(TableName table, int shape, @Nullable String foreignKey, @Nullable Change change) {
  static Held lost(TableName table) {
    return new Held(table, 0, null, null);
  }

  /** Equal for two layouts, in any process, if a change for one is a change for the other. */
  static int shapeOf(TableLayout layout) {
    return layout.columns().stream()
        .map(column -> column.name() + ' ' + column.type().sql() + ' ' + column.type().collation())
        .collect(joining(",", Boolean.toString(layout.isMultiset()), ""))
        .hashCode();
  }

  byte[] encode() {
    return DataBytes.of(
        out -> {
          DefinitionWriter writer = new DefinitionWriter(out);
          writer.name(table);
          out.writeInt(shape);
          writer.optional(foreignKey, writer::text);
          writer.optional(change, present -> present.write(out));
        });
  }

  static Held decode(byte[] bytes) {
    return DataBytes.read(
        bytes,
        in -> {
          DefinitionReader reader = new DefinitionReader(in);
          return new Held(
              reader.name(),
              in.readInt(),
              reader.optional(reader::text),
              reader.optional(() -> Change.read(in)));
        });
  }
}
