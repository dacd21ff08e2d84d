package io.mzmysql.store;

import static io.mzmysql.store.TestStores.TABLE;
import static io.mzmysql.store.TestStores.rowOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlierStatesTest {
  private static final long FORK = 2;
  private static final TableSchema SCHEMA =
      new TableSchema(
          List.of(new StoredColumn(0, ColumnKind.LONG), new StoredColumn(1, ColumnKind.BYTES)),
          List.of(new KeyPart(0, ValueOrder.SIGNED, false)),
          List.of());

  private final TestStores stores = new TestStores(SCHEMA);
  @TempDir Path folder;

  private static long commit(Store<String> store, Consumer<Transaction<String>> work) {
    try (Transaction<String> transaction = store.begin()) {
      work.accept(transaction);
      transaction.commit(state -> state);
      return transaction.version();
    }
  }

  private static List<List<Object>> read(Store<String> store, long table, long version) {
    List<List<Object>> rows = new ArrayList<>();
    try (View<String> view = store.pin()) {
      TableView then = view.table(table).asOf(version, SCHEMA);
      for (RowCursor cursor = then.rows(KeyRange.ALL); cursor.next(); ) {
        rows.add(TestStores.values(cursor, 2));
      }
      assertThat(TestStores.stretched(then)).isEqualTo(rows);
    }
    return rows;
  }

  @Test
  void aForkKeepsSharedBlocksWhenItsOriginIsDroppedAfterReopening() {
    Path file = folder.resolve("store");
    long version;
    try (Store<String> store = stores.create(file, false)) {
      version = commit(store, transaction -> transaction.insert(TABLE, rowOf(1, "a")));
      commit(store, transaction -> transaction.fork(TABLE, FORK, SCHEMA));
    }
    try (Store<String> store = stores.open(file)) {
      commit(store, transaction -> transaction.drop(TABLE));
      store.checkpoint();
    }
    try (Store<String> store = stores.open(file)) {
      assertThat(read(store, FORK, version)).containsExactly(List.of(1L, "a"));
    }
  }

  @Test
  void erasingRemovesAColumnsValuesFromTheBlocks() {
    try (Store<String> store = stores.create(folder.resolve("store"), false)) {
      long version = commit(store, transaction -> transaction.insert(TABLE, rowOf(1, "a")));
      commit(store, transaction -> transaction.delete(TABLE, rowOf(1, "a")));
      var narrower = new TableSchema(SCHEMA.columns().subList(0, 1), SCHEMA.key(), List.of());
      commit(store, transaction -> transaction.erase(TABLE, narrower));

      assertThat(read(store, TABLE, version)).containsExactly(Arrays.asList(1L, null));
    }
  }

  @Test
  void historyExpiresOnlyOnceItsHoldIsClosed() {
    stores.retainHistory = Duration.ZERO;
    try (Store<String> store = stores.create(folder.resolve("store"), false)) {
      long version = commit(store, transaction -> transaction.insert(TABLE, rowOf(1, "a")));
      try (HistoryHold hold = store.holdHistory()) {
        hold.moveTo(version);
        commit(store, transaction -> transaction.delete(TABLE, rowOf(1, "a")));
        store.optimize(TABLE, true);

        assertThat(store.horizon()).isEqualTo(version);
        assertThat(read(store, TABLE, version)).containsExactly(List.of(1L, "a"));
      }
      store.checkpoint();
      assertThat(store.horizon()).isEqualTo(store.version());
    }
  }
}
