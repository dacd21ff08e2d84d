package io.mzmysql.store;

import static io.mzmysql.store.TestStores.IGNORE_CASE;
import static io.mzmysql.store.TestStores.TABLE;
import static io.mzmysql.store.TestStores.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random work on a store and on a model. {@code -Dstore.seeds=N} runs more of it. */
class StoreModelTest {
  private static final int STEPS = 120;
  private static final List<StoredColumn> COLUMNS =
      List.of(
          new StoredColumn(0, ColumnKind.LONG),
          new StoredColumn(1, ColumnKind.BYTES),
          new StoredColumn(2, ColumnKind.LONG),
          new StoredColumn(3, ColumnKind.BYTES));

  private record Held(View<String> view, Model model) {}

  @TempDir Path folder;
  private final List<Held> held = new ArrayList<>();
  private Random random;
  private int keyCount;
  private TestStores stores;
  private Store<String> store;
  private Model model;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("store.seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void storeEqualsTheModel(long seed) {
    random = new Random(seed * 7919);
    keyCount = seed % 2 == 0 ? 2500 : 40;
    List<KeyPart> key = new ArrayList<>(List.of(randomPart(0)));
    if (random.nextBoolean()) {
      key.add(random.nextInt(2), randomPart(1));
    }
    stores = new TestStores(new TableSchema(COLUMNS, key, randomIndexes()));
    stores.flushInterval = Duration.ofMillis(seed % 3 == 0 ? 5 : 60_000);
    model = new Model(key);
    store = stores.create(folder.resolve("store"), true);
    try {
      load();
      for (int step = 0; step < STEPS; step++) {
        step();
      }
    } finally {
      store.close();
    }
    assertThat(stores.failures).isEmpty();
  }

  private void step() {
    switch (random.nextInt(24)) {
      case 0, 1, 2 -> store.checkpoint();
      case 3 -> store.optimize(TABLE, false);
      case 4 -> reopen();
      case 5 -> held.add(new Held(store.pin(), model.copy()));
      case 6 -> changeIndexes();
      case 7, 8 -> held.forEach(old -> check(old.view().table(TABLE), old.model(), true));
      case 9, 10, 11, 12, 13 -> {
        try (View<String> view = store.pin()) {
          check(view.table(TABLE), model, true);
        }
      }
      default -> transact();
    }
  }

  private void load() {
    long version = store.version();
    for (int range = 0; range < 3; range++) {
      try (Loader<String> loader = store.load(TABLE, version)) {
        for (int i = 0; i < keyCount; i++) {
          List<Object> values = randomRow();
          if (model.find(values) == null) {
            model.insert(values, version);
            loader.add(row(values));
          }
        }
        assertThat(Loader.install(List.of(loader), state -> "loaded")).isTrue();
      }
    }
    store.finishLoading(TABLE);
  }

  private void transact() {
    Model changed = model.copy();
    try (Transaction<String> transaction = store.begin()) {
      // The large ones spill.
      write(transaction, changed, random.nextInt(8) == 0 ? 2000 : random.nextInt(20));
      if (random.nextInt(4) == 0) {
        long savepoint = transaction.savepoint();
        Model further = changed.copy();
        write(transaction, further, 5);
        check(transaction.table(TABLE), further, false);
        changed = transaction.rollbackTo(savepoint) ? changed : further;
        check(transaction.table(TABLE), changed, false);
      }
      if (random.nextInt(10) > 0) {
        transaction.commit(state -> "version " + transaction.version());
        model = changed;
      }
    }
  }

  private void write(Transaction<String> transaction, Model changed, int count) {
    for (int i = 0; i < count; i++) {
      List<Object> values = randomRow();
      List<Object> old = changed.find(values);
      if (count < 1000 || i % 61 == 0) {
        assertThat(lookUp(transaction.table(TABLE), values)).isEqualTo(old);
      }
      if (old != null) {
        transaction.delete(TABLE, row(old));
        changed.delete(old, transaction.version());
        if (random.nextBoolean()) {
          values.set(2, old.get(2));
        }
      }
      if (old == null || random.nextInt(3) > 0) {
        transaction.insert(TABLE, row(values));
        changed.insert(values, transaction.version());
      }
    }
  }

  private List<Object> lookUp(TableView table, List<Object> values) {
    List<Object> key = keyOf(values);
    for (RowCursor rows = table.rows(KeyRange.startingWith(row(key))); rows.next(); ) {
      List<Object> found = TestStores.values(rows, COLUMNS.size());
      if (keyOf(found).equals(key)) {
        return found;
      }
    }
    return null;
  }

  private List<Object> keyOf(List<Object> values) {
    return stores.schema.key().stream().map(part -> values.get(part.column())).toList();
  }

  private void changeIndexes() {
    stores.schema = new TableSchema(COLUMNS, stores.schema.key(), randomIndexes());
    try (Transaction<String> transaction = store.begin()) {
      transaction.alter(TABLE, stores.schema);
      write(transaction, model, 3);
      transaction.commit(state -> "altered");
    }
  }

  private void reopen() {
    held.forEach(old -> old.view().close());
    held.clear();
    String state = store.state();
    long version = store.version();
    store.close();
    store = stores.open(folder.resolve("store"));
    assertThat(store.state()).isEqualTo(state);
    assertThat(store.version()).isEqualTo(version);
  }

  private void check(TableView table, Model expected, boolean committed) {
    int index = random.nextInt(table.schema().indexes().size() + 2) - 2;
    List<KeyPart> order = index < 0 ? table.schema().key() : table.schema().indexes().get(index);
    Visibility visibility =
        index < 0 && committed ? Visibility.values()[random.nextInt(3)] : Visibility.LIVE;
    boolean reverse = random.nextBoolean();
    Bounds bounds = randomBounds(order);
    RowCursor cursor =
        index < 0
            ? table.rows(bounds.range(), reverse, visibility)
            : table.rowsByIndex(index, bounds.range(), reverse);
    List<Model.Change> found = new ArrayList<>();
    while (cursor.next()) {
      found.add(
          new Model.Change(
              TestStores.values(cursor, COLUMNS.size()), cursor.version(), cursor.isDelete()));
    }
    assertThat(found).isEqualTo(expected.read(order, bounds.test(), reverse, visibility));
    assertThat(TestStores.stretched(table))
        .isEqualTo(
            expected.read(table.schema().key(), values -> true, false, Visibility.LIVE).stream()
                .map(Model.Change::row)
                .toList());
  }

  private record Bounds(KeyRange range, Predicate<List<Object>> test) {}

  private Bounds randomBounds(List<KeyPart> order) {
    List<Object> prefix = new ArrayList<>();
    Predicate<List<Object>> test = values -> true;
    for (KeyPart part :
        order.subList(0, random.nextInt(3) == 0 ? random.nextInt(order.size() + 1) : 0)) {
      Object value = randomRow().get(part.column());
      prefix.add(value);
      test = test.and(values -> Model.compare(values.get(part.column()), value, part.order()) == 0);
    }
    if (prefix.size() == order.size()) {
      return new Bounds(KeyRange.startingWith(row(prefix)), test);
    }
    KeyPart part = order.get(prefix.size());
    Row[] limits = new Row[2];
    boolean[] included = {random.nextBoolean(), random.nextBoolean()};
    for (int side = 0; side < 2; side++) {
      if (random.nextBoolean()) {
        Object limit = randomRow().get(part.column());
        int direction = side == 0 ? 1 : -1;
        int least = included[side] ? 0 : 1;
        limits[side] = TestStores.rowOf(limit);
        test =
            test.and(
                values ->
                    direction * Model.compare(values.get(part.column()), limit, part.order())
                        >= least);
      }
    }
    return new Bounds(
        KeyRange.of(row(prefix), limits[0], included[0], limits[1], included[1]), test);
  }

  private List<List<KeyPart>> randomIndexes() {
    List<List<KeyPart>> indexes = new ArrayList<>(List.of(List.of(randomPart(2))));
    if (random.nextBoolean()) {
      indexes.add(List.of(randomPart(3), randomPart(2)));
    }
    return indexes;
  }

  private KeyPart randomPart(int column) {
    List<ValueOrder> orders =
        COLUMNS.get(column).kind() == ColumnKind.LONG
            ? List.of(ValueOrder.SIGNED, ValueOrder.UNSIGNED)
            : List.of(ValueOrder.BYTES, IGNORE_CASE);
    return new KeyPart(column, orders.get(random.nextInt(2)), random.nextInt(3) == 0);
  }

  private List<Object> randomRow() {
    Long[] edges = {
      null, 0L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong(), (long) random.nextInt(9) << 41
    };
    String[] words = {"", "a", "A", "a long shared start 1", "a long shared START 2"};
    String text =
        words[random.nextInt(words.length)].repeat(random.nextInt(4)) + random.nextInt(30);
    return Arrays.asList(
        (long) random.nextInt(keyCount) - keyCount / 4,
        words[random.nextInt(words.length)],
        edges[random.nextInt(edges.length)],
        random.nextInt(10) == 0 ? null : text);
  }
}
