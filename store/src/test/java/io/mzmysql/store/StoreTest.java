package io.mzmysql.store;

import static io.mzmysql.store.TestStores.TABLE;
import static io.mzmysql.store.TestStores.rowOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mzmysql.store.StoreException.Reason;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static final int HEADER_BYTES = 2 * 4096;

  private static final StoredColumn ID = new StoredColumn(0, ColumnKind.LONG);
  private static final StoredColumn TEXT = new StoredColumn(1, ColumnKind.BYTES);
  private static final List<KeyPart> KEY = List.of(new KeyPart(0, ValueOrder.SIGNED, false));
  private static final List<KeyPart> BY_TEXT = List.of(new KeyPart(1, ValueOrder.BYTES, false));

  private final TestStores stores =
      new TestStores(new TableSchema(List.of(ID, TEXT), KEY, List.of(BY_TEXT)));
  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("store");
  }

  @Test
  void streamedChangesWinOverRowsLoadedLater() {
    try (Store<String> store = stores.create(file, true);
        Loader<String> loader = store.load(TABLE, store.version())) {
      commit(store, change -> change.delete(TABLE, rowOf(1, "gone")));
      update(store, 2, "old", "new");
      store.optimize(TABLE, true);
      loader.add(rowOf(1, "gone"));
      loader.add(rowOf(2, "old"));
      Loader.install(List.of(loader), state -> "loaded");
      assertThat(read(store, Visibility.LIVE)).containsExactly("+[2, new]");
      try (View<String> view = store.pin()) {
        assertThat(read(view.table(TABLE).rowsByIndex(0, KeyRange.ALL, false), 2))
            .containsExactly("+[2, new]");
      }
    }
  }

  @Test
  void aTransactionReadsItsOwnWritesWhileItsBufferIsFlushed() {
    try (Store<String> store = stores.create(file, false)) {
      commit(store, change -> change.insert(TABLE, rowOf(1, "0")));
      CompletableFuture<Void> flushes =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, 150).forEach(i -> store.checkpoint()));
      int i = 1;
      while (!flushes.isDone()) {
        try (Transaction<String> change = store.begin()) {
          for (int last = i + 20; i < last; i++) {
            change.delete(TABLE, rowOf(1, "" + (i - 1)));
            change.insert(TABLE, rowOf(1, "" + i));
            assertThat(read(change.table(TABLE).rows(KeyRange.ALL), 2))
                .containsExactly("+[1, " + i + "]");
          }
          change.commit(state -> state);
        }
      }
      flushes.join();
    }
  }

  @Test
  void newColumnsAreFilledInOlderRowsAndOldViewsKeepTheirColumns() {
    try (Store<String> store = stores.create(file, false)) {
      commit(store, change -> change.insert(TABLE, rowOf(1, "abc")));
      StoredColumn constant = new StoredColumn(2, ColumnKind.LONG, new Backfill.Constant(rowOf(7)));
      StoredColumn length =
          new StoredColumn(
              3,
              ColumnKind.LONG,
              new Backfill.Converted(TEXT, value -> value.setLong(0, value.length(0))));
      try (View<String> before = store.pin()) {
        stores.schema = new TableSchema(List.of(ID, constant, length), KEY, List.of());
        commit(store, change -> change.alter(TABLE, stores.schema));
        commit(store, change -> change.insert(TABLE, rowOf(2, 8, 9)));
        assertThat(read(store, Visibility.LIVE)).containsExactly("+[1, 7, 3]", "+[2, 8, 9]");
        store.optimize(TABLE, false);
        assertThat(read(before.table(TABLE).rows(KeyRange.ALL), 2)).containsExactly("+[1, abc]");
      }
    }
    try (Store<String> store = stores.open(file)) {
      assertThat(read(store, Visibility.LIVE)).containsExactly("+[1, 7, 3]", "+[2, 8, 9]");
    }
  }

  @Test
  void historyExpiresButDeletedRowsStayUntilCleanUp() {
    stores.retainHistory = Duration.ofMinutes(10);
    try (Store<String> store = stores.create(file, false)) {
      commit(store, change -> change.insert(TABLE, rowOf(1, "a")));
      commit(store, change -> change.insert(TABLE, rowOf(2, "x")));
      store.checkpoint();
      update(store, 1, "a", "b");
      commit(store, change -> change.delete(TABLE, rowOf(2, "x")));
      passMinutes(store, 6);
      update(store, 1, "b", "c");
      passMinutes(store, 3);
      assertThat(read(store, Visibility.HISTORY))
          .containsExactly(
              "+[1, a]", "-[1, a]", "+[1, b]", "-[1, b]", "+[1, c]", "+[2, x]", "-[2, x]");
      passMinutes(store, 7);
      assertThat(read(store, Visibility.HISTORY))
          .containsExactly("+[1, b]", "-[1, b]", "+[1, c]", "-[2, x]");
      store.optimize(TABLE, true);
      assertThat(read(store, Visibility.LATEST)).containsExactly("+[1, c]");
      passMinutes(store, 10);
      assertThat(read(store, Visibility.HISTORY)).containsExactly("+[1, c]");
    }
  }

  @Test
  void crashKeepsTheLastCheckpointAndNeverReusesAVersion() throws IOException {
    Path crashed = file.resolveSibling("crashed");
    long seen;
    try (Store<String> store = stores.create(file, false)) {
      commit(store, change -> change.insert(TABLE, rowOf(1, "saved")));
      store.checkpoint();
      update(store, 1, "saved", "lost");
      seen = store.version();
      Files.copy(file, crashed);
    }
    try (Store<String> store = stores.open(crashed)) {
      assertThat(read(store, Visibility.HISTORY)).containsExactly("+[1, saved]");
      update(store, 1, "saved", "other");
      assertThat(store.version()).isGreaterThan(seen);
    }
  }

  /** The header then names a chunk that the commit may have overwritten. */
  @Test
  void crashBetweenACommitAndTheFileHeaderLosesNoCheckpoint() throws IOException {
    Path crashed = file.resolveSibling("crashed");
    int misread = 0;
    try (Store<String> store = stores.create(file, false)) {
      // Leaves a gap for the small commits, and an older one at the end of the file.
      for (int table = 2; table < 5; table++) {
        long id = table;
        save(store, "gap".repeat(20_000 * table), change -> {});
        save(
            store,
            "rows",
            change -> {
              change.drop(id - 1);
              change.create(id, stores.schema, false);
              fill(change, id, 1000);
            });
      }
      for (int step = 0; step < 10; step++) {
        byte[] before = Files.readAllBytes(file);
        String synced = store.state();
        String next = "step " + step;
        save(store, next, change -> {});
        byte[] after = Files.readAllBytes(file);
        System.arraycopy(before, 0, after, 0, HEADER_BYTES);
        Files.write(crashed, after);
        misread += quickRecoveryStopsShort(crashed) ? 1 : 0;
        try (Store<String> recovered = stores.open(crashed)) {
          assertThat(recovered.state()).isIn(synced, next);
        }
      }
    }
    assertThat(misread).isPositive();
  }

  private static void save(Store<String> store, String state, Consumer<Transaction<String>> work) {
    try (Transaction<String> change = store.begin()) {
      work.accept(change);
      change.commit(former -> state);
    }
    store.checkpoint();
  }

  private static boolean quickRecoveryStopsShort(Path file) {
    try (MVStore raw = new MVStore.Builder().fileName(file.toString()).readOnly().open()) {
      return raw.getCurrentVersion() < DataUtils.readHexLong(raw.getStoreHeader(), "version", 0);
    }
  }

  @Test
  void roomOfDroppedTablesIsUsedAgain() throws IOException {
    try (Store<String> store = stores.open(file)) {
      long oneTable = 0;
      for (long table = 1; table <= 12; table++) {
        long id = table;
        commit(
            store,
            change -> {
              change.drop(id - 1);
              change.create(id, stores.schema, false);
              fill(change, id, 4000);
            });
        store.checkpoint();
        oneTable = oneTable == 0 ? Files.size(file) : oneTable;
      }
      assertThat(Files.size(file)).isLessThan(5 * oneTable);
    }
  }

  @Test
  void interruptedReaderDoesNotCloseTheFile() {
    try (Store<String> store = stores.create(file, false)) {
      commit(store, change -> fill(change, TABLE, 20_000));
    }
    try (Store<String> store = stores.open(file)) {
      Thread.currentThread().interrupt();
      assertThat(read(store, Visibility.LIVE)).hasSize(20_000);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(read(store, Visibility.LIVE)).hasSize(20_000);
    }
  }

  @Test
  void flippedBitIsFoundOnOpening() throws IOException {
    try (Store<String> store = stores.create(file, false)) {
      commit(store, change -> change.insert(TABLE, rowOf(1, "needle")));
    }
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, bytes.replace("needle", "needld"), StandardCharsets.ISO_8859_1);
    assertRefused(Reason.DAMAGED);
  }

  @Test
  void newerFormatIsRefusedAndLeftUntouched() throws IOException {
    stores.create(file, false).close();
    try (MVStore raw = MVStore.open(file.toString())) {
      raw.setStoreVersion(StoreFile.FORMAT_VERSION + 1);
    }
    byte[] before = Files.readAllBytes(file);
    assertRefused(Reason.NEWER_FORMAT);
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void fileInUseIsRefused() {
    try (Store<String> store = stores.create(file, false)) {
      assertRefused(Reason.IN_USE);
      assertThat(store.state()).isEqualTo("created");
    }
  }

  private void assertRefused(Reason reason) {
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> stores.open(file))
        .extracting(StoreException::reason)
        .isEqualTo(reason);
  }

  private void passMinutes(Store<String> store, int minutes) {
    stores.millis.addAndGet(Duration.ofMinutes(1).toMillis());
    store.checkpoint();
    stores.millis.addAndGet(Duration.ofMinutes(minutes - 1).toMillis());
    store.checkpoint();
  }

  private static void fill(Transaction<String> change, long table, int rows) {
    Random random = new Random(table);
    for (int id = 0; id < rows; id++) {
      change.insert(table, rowOf(id, random.longs(8).boxed().toList().toString()));
    }
  }

  private static void update(Store<String> store, long id, String from, String to) {
    commit(
        store,
        change -> {
          change.delete(TABLE, rowOf(id, from));
          change.insert(TABLE, rowOf(id, to));
        });
  }

  private static void commit(Store<String> store, Consumer<Transaction<String>> work) {
    try (Transaction<String> transaction = store.begin()) {
      work.accept(transaction);
      transaction.commit(state -> state);
    }
  }

  private List<String> read(Store<String> store, Visibility visibility) {
    try (View<String> view = store.pin()) {
      return read(
          view.table(TABLE).rows(KeyRange.ALL, false, visibility), stores.schema.columns().size());
    }
  }

  private static List<String> read(RowCursor cursor, int width) {
    List<String> rows = new ArrayList<>();
    while (cursor.next()) {
      rows.add((cursor.isDelete() ? "-" : "+") + TestStores.values(cursor, width));
    }
    return rows;
  }
}
