package io.mzmysql.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The last checkpoint, as records: {@code head} (versions and the timeline), {@code table/<id>}
 * (the trees by name, with their parts' numbers), {@code part/<number>}, and {@code state/<name>}.
 */
final class Manifest<S> {
  /** A crash loses versions that readers saw, so the next run starts this far beyond. */
  private static final long VERSIONS_IN_RESERVE = 1_000_000_000;

  private static final String HEAD = "head";
  private static final String TABLE = "table/";
  private static final String PART = "part/";
  private static final String STATE = "state/";

  private interface Encoder {
    void write(DataOutput out) throws IOException;
  }

  private final StoreFile file;
  private final StateFormat<S> format;
  private final Timeline timeline;
  private final Map<Part, Long> partNumbers = new HashMap<>();
  private final Set<String> strayRecords = new HashSet<>();
  private long nextPartNumber;
  private long lastUsedVersion;
  private volatile Published<S> saved;

  /** Reads and checks the file's checkpoint. */
  Manifest(StoreFile file, StateFormat<S> format, Timeline timeline, WriteBuffer.Usage usage)
      throws IOException {
    this.file = file;
    this.format = format;
    this.timeline = timeline;
    Map<String, byte[]> records = file.readRecords();
    long version = 0;
    if (records.containsKey(HEAD)) {
      DataInput head = take(records, HEAD);
      version = head.readLong();
      lastUsedVersion = head.readLong();
      nextPartNumber = head.readLong();
      timeline.read(head);
    }
    S state = format.read(takeAll(records, STATE));
    PartFormat parts = new PartFormat(file);
    Map<Long, TableState> tables = new HashMap<>();
    for (Map.Entry<String, byte[]> record : takeAll(records, TABLE).entrySet()) {
      long id = Long.parseLong(record.getKey());
      TableSchema schema = format.schema(state, id);
      if (schema == null) {
        strayRecords.add(TABLE + id);
      } else {
        tables.put(id, readTable(input(record.getValue()), schema, usage, records, parts));
      }
    }
    strayRecords.addAll(records.keySet());
    file.beginAudit(parts.blocksRead());
    saved = new Published<>(new Layout(tables, timeline.horizon()), version, state);
  }

  Published<S> saved() {
    return saved;
  }

  /** No reader of an earlier run saw a higher version. */
  long lastUsedVersion() {
    return lastUsedVersion;
  }

  Collection<Part> parts() {
    return partNumbers.keySet();
  }

  /** Writes a checkpoint of tables whose parts hold every entry up to its version. */
  void write(Published<S> next, boolean last) {
    lastUsedVersion = Math.max(lastUsedVersion, next.version());
    file.checkpoint(
        records -> {
          strayRecords.forEach(records::remove);
          strayRecords.clear();
          writeTables(next.layout().tables(), records);
          writeState(next.state(), records);
          records.put(
              HEAD,
              encode(
                  out -> {
                    out.writeLong(next.version());
                    out.writeLong(lastUsedVersion + (last ? 0 : VERSIONS_IN_RESERVE));
                    out.writeLong(nextPartNumber);
                    timeline.write(out);
                  }));
        });
    saved = next;
  }

  private void writeTables(Map<Long, TableState> tables, StateFormat.Records records) {
    Map<Long, TableState> former = saved.layout().tables();
    Set<Part> unlisted = new HashSet<>();
    former.forEach(
        (id, table) -> {
          if (!table.equals(tables.get(id))) {
            unlisted.addAll(table.parts());
            records.remove(TABLE + id);
          }
        });
    tables.forEach(
        (id, table) -> {
          if (!table.equals(former.get(id))) {
            table.parts().forEach(unlisted::remove);
            records.put(TABLE + id, encode(out -> writeTable(table, out, records)));
          }
        });
    unlisted.forEach(part -> records.remove(PART + partNumbers.remove(part)));
  }

  private void writeTable(TableState table, DataOutput out, StateFormat.Records records)
      throws IOException {
    out.writeBoolean(table.loading());
    out.writeInt(table.trees().size());
    for (Tree tree : table.trees()) {
      out.writeUTF(tree.name());
      out.writeInt(tree.parts().size());
      for (Part part : tree.parts()) {
        Long number = partNumbers.get(part);
        if (number == null) {
          number = nextPartNumber++;
          partNumbers.put(part, number);
          records.put(PART + number, encode(partOut -> PartFormat.write(part, partOut)));
        }
        out.writeLong(number);
      }
    }
  }

  private TableState readTable(
      DataInput in,
      TableSchema schema,
      WriteBuffer.Usage usage,
      Map<String, byte[]> records,
      PartFormat partFormat)
      throws IOException {
    TableState table = TableState.empty(schema, usage, in.readBoolean());
    Map<String, List<Part>> trees = new HashMap<>();
    for (int count = in.readInt(); count > 0; count--) {
      Tree tree = Objects.requireNonNull(table.tree(in.readUTF()), "a part names an unknown order");
      List<Part> parts = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        long number = in.readLong();
        Part part = partFormat.read(take(records, PART + number), tree.shape());
        partNumbers.put(part, number);
        parts.add(part);
      }
      trees.put(tree.name(), parts);
    }
    if (trees.size() != table.trees().size()) {
      throw new IllegalStateException("an index is missing");
    }
    return table.adding(trees);
  }

  private void writeState(S state, StateFormat.Records records) {
    StateFormat.Records prefixed =
        new StateFormat.Records() {
          @Override
          public void put(String name, byte[] value) {
            records.put(STATE + name, value);
          }

          @Override
          public void remove(String name) {
            records.remove(STATE + name);
          }
        };
    try {
      format.write(saved.state(), state, prefixed);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, byte[]> takeAll(Map<String, byte[]> records, String prefix) {
    Map<String, byte[]> taken = new HashMap<>();
    records.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            taken.put(name.substring(prefix.length()), value);
          }
        });
    records.keySet().removeIf(name -> name.startsWith(prefix));
    return taken;
  }

  private static DataInput take(Map<String, byte[]> records, String name) {
    return input(Objects.requireNonNull(records.remove(name), name));
  }

  private static DataInput input(byte[] record) {
    return new DataInputStream(new ByteArrayInputStream(record));
  }

  private static byte[] encode(Encoder encoder) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      encoder.write(new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
