package io.mzmysql.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Opens stores whose state is a text and whose tables all have one schema. */
final class TestStores implements StateFormat<String> {
  static final long TABLE = 1;

  /** A collation, so that equal keys need not be identical. */
  static final ValueOrder IGNORE_CASE =
      new ValueOrder() {
        @Override
        public String name() {
          return "ignore case";
        }

        @Override
        public int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
          return Arrays.compareUnsigned(fold(a, aOffset, aLength), fold(b, bOffset, bLength));
        }

        @Override
        public long prefix(byte[] value, int offset, int length) {
          return ValueOrder.BYTES.prefix(fold(value, offset, length), 0, length);
        }

        private byte[] fold(byte[] value, int offset, int length) {
          return new String(value, offset, length, UTF_8).toLowerCase(Locale.ROOT).getBytes(UTF_8);
        }
      };

  final AtomicLong millis = new AtomicLong();
  final List<StoreException> failures = new CopyOnWriteArrayList<>();
  TableSchema schema;
  long memory = 1 << 20;
  Duration flushInterval = Duration.ofDays(1);
  Duration retainHistory;

  TestStores(TableSchema schema) {
    this.schema = schema;
  }

  Store<String> open(Path file) {
    StoreOptions.Limit none = StoreOptions.Limit.NONE;
    return Store.open(
        new StoreOptions(
            file,
            true,
            new MemoryBudget(memory),
            flushInterval,
            retainHistory,
            none,
            none,
            () -> Instant.ofEpochMilli(millis.get()),
            failures::add),
        this);
  }

  /** Opens a new store with one empty table. */
  Store<String> create(Path file, boolean loading) {
    Store<String> store = open(file);
    try (Transaction<String> transaction = store.begin()) {
      transaction.create(TABLE, schema, loading);
      transaction.commit(state -> "created");
    }
    return store;
  }

  @Override
  public String read(Map<String, byte[]> records) {
    return new String(records.getOrDefault("text", new byte[0]), UTF_8);
  }

  @Override
  public void write(String previous, String current, Records records) {
    records.put("text", current.getBytes(UTF_8));
  }

  @Override
  public TableSchema schema(String state, long table) {
    return schema;
  }

  /** Makes a row of Longs, Strings and nulls. */
  static Row row(List<?> values) {
    Row row = new Row(values.size());
    for (int column = 0; column < values.size(); column++) {
      if (values.get(column) instanceof Number number) {
        row.setLong(column, number.longValue());
      } else if (values.get(column) instanceof String text) {
        row.setBytes(column, text.getBytes(UTF_8));
      }
    }
    return row;
  }

  static Row rowOf(Object... values) {
    return row(Arrays.asList(values));
  }

  static List<Object> values(RowCursor cursor, int width) {
    List<Object> values = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      values.add(value(cursor.vector(column), cursor.row(column)));
    }
    return values;
  }

  /** The live rows, as {@link TableView#stretches} gives them. */
  static List<List<Object>> stretched(TableView table) {
    List<List<Object>> rows = new ArrayList<>();
    Stretches stretches = table.stretches(block -> true);
    for (Supplier<Stretch> next = stretches.next(); next != null; next = stretches.next()) {
      Stretch stretch = next.get();
      for (int i = 0; i < stretch.size(); i++) {
        int pick = stretch.picks() == null ? i : stretch.picks()[i];
        Block block = stretch.blocks()[Stretch.blockOf(pick)];
        rows.add(
            table.schema().columns().stream()
                .map(column -> value(block.column(column), Stretch.rowOf(pick)))
                .toList());
      }
    }
    return rows;
  }

  private static Object value(Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    return vector.kind() == ColumnKind.LONG
        ? vector.getLong(row)
        : new String(vector.getBytes(row), UTF_8);
  }
}
