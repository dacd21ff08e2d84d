package io.mzmysql.replication.mirror;

import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.DefinitionReader;
import io.mzmysql.replication.schema.DefinitionWriter;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.store.StateFormat;
import io.mzmysql.store.TableSchema;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The stored form of a {@link MirrorState}: one record, and one for each name in the catalog. */
public final class StateRecords implements StateFormat<MirrorState> {
  /** Among a layout's flags, above its hashing and whether it has all indexes. */
  private static final int PRESENT_FORM = 8;

  /** Set only for a table with {@link Ucs2Keys}. */
  private static final int SURROGATES_IN_PLACE = 16;

  private static final String HEAD = "head";
  private static final String DATABASE = "database ";
  private static final String TABLE = "table ";
  private static final String VIEW = "view ";
  private static final String FORMER = "former ";

  private interface Writing<V> {
    void write(V value, DataOutput out) throws IOException;
  }

  @Override
  public void write(MirrorState previous, MirrorState current, Records records) {
    records.put(HEAD, DataBytes.of(out -> writeHead(current, out)));
    if (!previous.past().formers().equals(current.past().formers())) {
      writeChanges(
          byRecord(previous.past()),
          byRecord(current.past()),
          name -> name,
          StateRecords::write,
          records);
    }
    Catalog old = previous.catalog();
    Catalog now = current.catalog();
    if (old != now) {
      writeChanges(
          old.entries(), now.entries(), name -> TABLE + name.sql(), StateRecords::write, records);
      writeChanges(
          old.viewsByName(),
          now.viewsByName(),
          name -> VIEW + name.sql(),
          (view, out) -> new DefinitionWriter(out).view(view),
          records);
      writeChanges(
          old.databasesByName(),
          now.databasesByName(),
          name -> DATABASE + name,
          (database, out) -> new DefinitionWriter(out).database(database),
          records);
    }
  }

  private static Map<String, Former> byRecord(Past past) {
    return past.formers().stream()
        .collect(
            Collectors.toMap(each -> FORMER + each.recorded() + each.name().sql(), each -> each));
  }

  private static <K, V> void writeChanges(
      Map<K, V> old, Map<K, V> now, Function<K, String> name, Writing<V> writing, Records records) {
    old.keySet().stream().filter(key -> !now.containsKey(key)).map(name).forEach(records::remove);
    now.forEach(
        (key, value) -> {
          if (!value.equals(old.get(key))) {
            records.put(name.apply(key), DataBytes.of(out -> writing.write(value, out)));
          }
        });
  }

  private static void writeHead(MirrorState state, DataOutput out) throws IOException {
    DefinitionWriter writer = new DefinitionWriter(out);
    out.writeBoolean(state.catalog().listed());
    writer.optional(state.position(), position -> writer.text(position.encode()));
    writer.text(state.server());
    writer.list(
        state.prepared().entrySet(),
        xa -> {
          writer.text(xa.getKey());
          out.writeLong(xa.getValue());
        });
    out.writeLong(state.changes());
    writer.list(state.past().denied(), out::writeLong);
    writer.list(
        state.past().lost(),
        lost -> {
          out.writeLong(lost.after());
          out.writeLong(lost.before());
        });
    out.writeLong(state.times().storeId());
    byte[] recent = state.times().recentBytes();
    out.writeInt(recent.length);
    out.write(recent);
  }

  @Override
  public MirrorState read(Map<String, byte[]> records) throws IOException {
    byte[] head = records.get(HEAD);
    if (head == null) {
      return MirrorState.EMPTY;
    }
    DataInput in = new DataInputStream(new ByteArrayInputStream(head));
    DefinitionReader reader = new DefinitionReader(in);
    return new MirrorState(
        new Catalog(
            readAll(
                records,
                DATABASE,
                each -> new DefinitionReader(each).database(),
                DatabaseDefinition::name),
            readAll(records, TABLE, StateRecords::readTable, MirroredTable::name),
            readAll(records, VIEW, each -> new DefinitionReader(each).view(), ViewDefinition::name),
            in.readBoolean()),
        reader.optional(() -> Position.decode(reader.text())),
        reader.text(),
        toMap(reader.list(() -> Map.entry(reader.text(), in.readLong()))),
        in.readLong(),
        new Past(
            readAll(
                    records,
                    FORMER,
                    StateRecords::readFormer,
                    each -> List.of(each.recorded(), each.name()))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(Former::recorded))
                .toList(),
            Set.copyOf(reader.list(in::readLong)),
            reader.list(() -> new Past.Lost(in.readLong(), in.readLong()))),
        readTimes(in));
  }

  private static CommitTimes readTimes(DataInput in) throws IOException {
    long storeId = in.readLong();
    byte[] recent = new byte[in.readInt()];
    in.readFully(recent);
    return new CommitTimes(storeId, recent);
  }

  private static void write(Former former, DataOutput out) throws IOException {
    DefinitionWriter writer = new DefinitionWriter(out);
    writer.name(former.name());
    out.writeLong(former.recorded());
    out.writeLong(former.until());
    writer.optional(former.table(), table -> write(table, out));
    writer.optional(former.view(), writer::view);
  }

  private static Former readFormer(DataInput in) throws IOException {
    DefinitionReader reader = new DefinitionReader(in);
    return new Former(
        reader.name(),
        in.readLong(),
        in.readLong(),
        reader.optional(() -> readTable(in)),
        reader.optional(reader::view));
  }

  private static <K, V> Map<K, V> readAll(
      Map<String, byte[]> records,
      String prefix,
      DataBytes.Reading<V> reading,
      Function<V, K> key) {
    return records.entrySet().stream()
        .filter(record -> record.getKey().startsWith(prefix))
        .map(record -> DataBytes.read(record.getValue(), reading))
        .collect(Collectors.toMap(key, value -> value));
  }

  /** A snapshot's spool is dropped, since its copy starts over. */
  @Override
  public @Nullable TableSchema schema(MirrorState state, long storeId) {
    if (state.prepared().containsValue(storeId)) {
      return Spool.SCHEMA;
    }
    if (state.times().storeId() == storeId) {
      return CommitTimes.SCHEMA;
    }
    return state.catalog().entries().values().stream()
        .filter(table -> table.storeId() == storeId || Ledger.idFor(table.storeId()) == storeId)
        .map(table -> table.storeId() == storeId ? table.knownLayout().schema() : Ledger.SCHEMA)
        .findFirst()
        .or(
            () ->
                Optional.ofNullable(state.past().lastForms().get(storeId))
                    .map(table -> table.knownLayout().schema().withoutIndexes()))
        .orElse(null);
  }

  private static void write(MirroredTable table, DataOutput out) throws IOException {
    DefinitionWriter writer = new DefinitionWriter(out);
    writer.name(table.name());
    writer.text(table.role().name());
    writer.text(table.status().name());
    writer.optional(table.layout(), layout -> write(layout, out));
    out.writeLong(table.storeId());
    writer.list(
        table.excluded().entrySet(),
        column -> {
          writer.text(column.getKey());
          writer.text(column.getValue());
        });
    writer.optional(table.copy(), copy -> write(copy, out));
    writer.optional(table.error(), writer::text);
    out.writeInt(table.reloads());
    writer.optional(table.lastReloadReason(), writer::text);
    out.writeLong(table.history().rowsCopied());
    out.writeLong(table.history().rowsEstimated());
  }

  private static MirroredTable readTable(DataInput in) throws IOException {
    DefinitionReader reader = new DefinitionReader(in);
    return new MirroredTable(
        reader.name(),
        MirroredTable.Role.valueOf(reader.text()),
        TableStatus.valueOf(reader.text()),
        reader.optional(() -> readLayout(in)),
        in.readLong(),
        toMap(reader.list(() -> Map.entry(reader.text(), reader.text()))),
        reader.optional(() -> readCopy(in)),
        reader.optional(reader::text),
        new CopyHistory(in.readInt(), reader.optional(reader::text), in.readLong(), in.readLong()));
  }

  private static void write(TableLayout layout, DataOutput out) throws IOException {
    DefinitionWriter writer = new DefinitionWriter(out);
    TableLayout.Storage storage = layout.storage();
    writer.table(layout.definition());
    writer.list(
        storage.columns().entrySet(),
        column -> {
          out.writeInt(column.getKey());
          write(column.getValue(), out);
        });
    out.writeInt(storage.nextId());
    out.writeInt(storage.hashedBelow());
    out.writeByte(
        (storage.earlierForm() ? 0 : PRESENT_FORM)
            | (storage.surrogatesLast() || !new Ucs2Keys(layout).exist() ? 0 : SURROGATES_IN_PLACE)
            | (storage.hashing().ordinal() << 1)
            | (storage.allIndexes() ? 1 : 0));
  }

  private static TableLayout readLayout(DataInput in) throws IOException {
    DefinitionReader reader = new DefinitionReader(in);
    TableDefinition definition = reader.table();
    Map<Integer, ColumnStorage> columns =
        toMap(reader.list(() -> Map.entry(in.readInt(), readColumn(in))));
    int nextId = in.readInt();
    int hashedBelow = in.readInt();
    int flags = in.readByte();
    TableLayout.Hashing hashing = TableLayout.Hashing.values()[(flags % PRESENT_FORM) >> 1];
    return new TableLayout(
        definition,
        new TableLayout.Storage(
            columns,
            nextId,
            hashedBelow,
            hashing,
            (flags & 1) != 0,
            (flags & PRESENT_FORM) == 0,
            (flags & SURROGATES_IN_PLACE) == 0));
  }

  private static void write(ColumnStorage column, DataOutput out) throws IOException {
    DefinitionWriter writer = new DefinitionWriter(out);
    out.writeInt(column.id());
    writer.type(column.type());
    RowBytes.write(column.fill(), out);
    writer.optional(column.former(), former -> write(former, out));
  }

  private static ColumnStorage readColumn(DataInput in) throws IOException {
    DefinitionReader reader = new DefinitionReader(in);
    return new ColumnStorage(
        in.readInt(), reader.type(), RowBytes.read(in), reader.optional(() -> readColumn(in)));
  }

  private static void write(CopyProgress copy, DataOutput out) throws IOException {
    DefinitionWriter writer = new DefinitionWriter(out);
    out.writeBoolean(copy.snapshot());
    out.writeLong(copy.version());
    writer.list(
        copy.remaining(),
        span -> {
          writer.list(span.after(), writer::text);
          writer.list(span.upTo(), writer::text);
        });
    out.writeLong(copy.spoolId());
  }

  private static CopyProgress readCopy(DataInput in) throws IOException {
    DefinitionReader reader = new DefinitionReader(in);
    return new CopyProgress(
        new Object(),
        in.readBoolean(),
        in.readLong(),
        reader.list(() -> new KeySpan(reader.list(reader::text), reader.list(reader::text))),
        in.readLong());
  }

  private static <K, V> Map<K, V> toMap(List<Map.Entry<K, V>> entries) {
    return entries.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
