package io.mzmysql.replication.mirror;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.store.Backfill;
import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.Row;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.TableSchema;
import io.mzmysql.store.TableView;
import io.mzmysql.store.ValueOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's definition maps to the store.
 *
 * <p>A table with no usable key is a multiset. Its rows have two more values after the columns: a
 * row number, which is the key, and a hash of the columns that it had when it was stored, whose
 * index finds a row that equals a before-image. When one of those columns is dropped or converted,
 * a new hash takes over. Older blocks compute it as they are read, and it gets its index only once
 * a change has had to look for a row.
 */
public final class TableLayout {
  static final int FIRST_COLUMN_ID = 2;
  private static final int ROW_NUMBER_ID = 0;
  private static final int HASH_ID = 1;

  /** The state of a multiset's hash. The ordinals are stored. */
  enum Hashing {
    ORIGINAL,
    /** A later hash, whose store id is {@code hashedBelow}. */
    RENEWED,
    /** The same, with no index yet. */
    UNINDEXED
  }

  /**
   * The part of a layout that does not follow from the definition.
   *
   * @param columns by the definition's column id; an excluded column has none
   * @param hashedBelow the hash covers the store columns with a lesser id
   * @param earlierForm whether an earlier version of the driver stored it, which also indexed the
   *     columns that follow the time zone; see also {@link TableLayout#isOutdated}
   * @param surrogatesLast whether one stored it that sorted the surrogates of ucs2 after its other
   *     codes; see {@link Ucs2Keys}
   */
  record Storage(
      Map<Integer, ColumnStorage> columns,
      int nextId,
      int hashedBelow,
      Hashing hashing,
      boolean allIndexes,
      boolean earlierForm,
      boolean surrogatesLast) {
    Storage withColumns(Map<Integer, ColumnStorage> places, int newNextId, boolean all) {
      return new Storage(places, newNextId, hashedBelow, hashing, all, false, false);
    }

    /** With a new hash of all the present columns. */
    Storage rehashed() {
      return new Storage(
          columns, nextId + 1, nextId, Hashing.UNINDEXED, allIndexes, earlierForm, surrogatesLast);
    }

    Set<Integer> hashedIds() {
      return columns.values().stream()
          .map(ColumnStorage::id)
          .filter(id -> id < hashedBelow)
          .collect(toSet());
    }
  }

  private final TableDefinition definition;
  private final Storage storage;
  private final List<MirroredColumn> columns;
  private final @Nullable MirroredIndex key;
  private final List<MirroredIndex> indexes;
  private final TableSchema schema;
  private final List<MirroredColumn> served;
  private final @Nullable Boolean queryWithFinal;

  TableLayout(TableDefinition definition, Storage storage) {
    this.definition = definition;
    this.storage = storage;
    List<MirroredColumn> mirrored = new ArrayList<>();
    List<StoredColumn> stored = new ArrayList<>();
    for (ColumnDefinition column : definition.columns()) {
      ColumnStorage place = storage.columns().get(column.id());
      if (place != null) {
        mirrored.add(mirrored(mirrored.size(), column, place.type()));
        stored.add(place.stored());
      }
    }
    columns = List.copyOf(mirrored);
    IndexChoice choice = new IndexChoice(definition, columns, storage.earlierForm());
    key = choice.key();
    indexes = choice.secondary(key, storage.allIndexes());
    schema = schemaOf(stored);
    served = columns;
    queryWithFinal = null;
  }

  /**
   * The same stored rows as a declared table shows them. It is for readers only.
   *
   * @param definition that of the stored table, under other names
   */
  public TableLayout(
      TableLayout stored,
      TableDefinition definition,
      List<MirroredColumn> served,
      boolean queryWithFinal) {
    this.definition = definition;
    this.served = served;
    this.queryWithFinal = queryWithFinal;
    storage = stored.storage;
    columns = stored.columns;
    key = stored.key;
    indexes = stored.indexes;
    schema = stored.schema;
  }

  private static MirroredColumn mirrored(int position, ColumnDefinition column, MySqlType stored) {
    boolean asText = stored.kind() != column.type().kind();
    Codec upstream = Codec.of(asText ? column.type() : stored);
    var plain = new MirroredColumn(position, column, upstream, upstream);
    return asText ? plain.asText(stored) : plain;
  }

  private TableSchema schemaOf(List<StoredColumn> stored) {
    List<List<KeyPart>> orders = new ArrayList<>();
    indexes.forEach(index -> orders.add(index.parts()));
    if (key != null) {
      return new TableSchema(stored, key.parts(), orders);
    }
    StoredColumn hash = hashOf(List.copyOf(stored));
    stored.add(new StoredColumn(ROW_NUMBER_ID, ColumnKind.LONG));
    stored.add(hash);
    if (hasHashIndex()) {
      orders.add(List.of(new KeyPart(hashPosition(), ValueOrder.SIGNED, false)));
    }
    return new TableSchema(
        stored, List.of(new KeyPart(rowNumberPosition(), ValueOrder.SIGNED, false)), orders);
  }

  private StoredColumn hashOf(List<StoredColumn> stored) {
    if (storage.hashing() == Hashing.ORIGINAL) {
      return new StoredColumn(HASH_ID, ColumnKind.LONG);
    }
    Set<Integer> hashed = hashedIds();
    Backfill computed = new Backfill.Computed(stored, () -> new RowHash(stored, hashed)::of);
    return new StoredColumn(storage.hashedBelow(), ColumnKind.LONG, computed);
  }

  /** The table as MySQL has it, with the excluded columns. */
  public TableDefinition definition() {
    return definition;
  }

  /** The stored columns, in the definition's order. */
  public List<MirroredColumn> columns() {
    return columns;
  }

  /**
   * The columns that readers see. One whose type is not that of the stored column at its position
   * is read as the {@link MirroredColumn#text} of that.
   */
  public List<MirroredColumn> served() {
    return served;
  }

  public boolean serves(String name) {
    return column(served, name) != null;
  }

  /** The columns of the definition that readers do not see. */
  public List<ColumnDefinition> unserved() {
    return served.size() == definition.columns().size()
        ? List.of()
        : definition.columns().stream().filter(c -> !serves(c.name())).toList();
  }

  /** Whether FINAL applies unasked; null if the connection's option decides. */
  public @Nullable Boolean queryWithFinal() {
    return queryWithFinal;
  }

  /** The stored column of a name in any letter case. */
  public @Nullable MirroredColumn column(String name) {
    return column(columns, name);
  }

  static @Nullable MirroredColumn column(List<MirroredColumn> columns, String name) {
    return columns.stream().filter(c -> NameCase.same(c.name(), name)).findFirst().orElse(null);
  }

  /** The order of the rows; null for a multiset, which is in the order of insertion. */
  public @Nullable MirroredIndex key() {
    return key;
  }

  /** The secondary indexes, each at its position in the store's schema. */
  public List<MirroredIndex> indexes() {
    return indexes;
  }

  public TableSchema schema() {
    return schema;
  }

  public boolean isMultiset() {
    return key == null;
  }

  public int rowNumberPosition() {
    return columns.size();
  }

  public int hashPosition() {
    return columns.size() + 1;
  }

  public boolean hasHashIndex() {
    return storage.hashing() != Hashing.UNINDEXED;
  }

  /** The layout of a multiset that has no hash index, with one. */
  public TableLayout withHashIndex() {
    return new TableLayout(
        definition,
        new Storage(
            storage.columns(),
            storage.nextId(),
            storage.hashedBelow(),
            Hashing.RENEWED,
            storage.allIndexes(),
            storage.earlierForm(),
            storage.surrogatesLast()));
  }

  /** The position of a multiset's hash index in the store's schema. */
  public int hashIndex() {
    return indexes.size();
  }

  public Row newRow() {
    return new Row(schema.columns().size());
  }

  /** Whether two rows hold the same values, whatever their row numbers. */
  public boolean haveSameColumns(Row a, Row b) {
    return IntStream.range(0, columns.size()).allMatch(i -> a.same(i, b, i));
  }

  /** The key's column names, as in {@code a, b DESC}; empty for a multiset. */
  public String sortKey() {
    return key == null
        ? ""
        : key.parts().stream()
            .map(part -> columns.get(part.column()).name() + (part.descending() ? " DESC" : ""))
            .collect(joining(", "));
  }

  /** Whether the store can change a table from this layout to the other without a rewrite. */
  public boolean canBecome(TableLayout other) {
    return schema.sortsLike(other.schema);
  }

  /**
   * Whether an earlier version of the driver stored the rows in a way that only a copy mends: JSON
   * without its types, or keys sorted without regard to stand-ins.
   */
  public boolean isOutdated(TableView stored) {
    if (storage.earlierForm()
        && (columns.stream().anyMatch(column -> column.type().kind() == MySqlType.Kind.JSON)
            || sortedText().anyMatch(column -> column.type().characterSet().hasStandIns()))) {
      return true;
    }
    return storage.surrogatesLast() && new Ucs2Keys(this).haveSurrogateIn(stored);
  }

  /** The text columns of the key and the indexes. */
  Stream<MirroredColumn> sortedText() {
    return Stream.concat(Stream.ofNullable(key), indexes.stream())
        .flatMap(index -> index.parts().stream())
        .map(part -> columns.get(part.column()))
        .filter(column -> column.type().isText());
  }

  /** The same table, stored anew. */
  public TableLayout afresh() {
    Map<Integer, MySqlType> types = new LinkedHashMap<>();
    columns.forEach(column -> types.put(column.definition().id(), column.codec().type()));
    return fresh(definition, types, storage.allIndexes());
  }

  static TableLayout fresh(
      TableDefinition definition, Map<Integer, MySqlType> storedTypes, boolean allIndexes) {
    Map<Integer, ColumnStorage> places = new HashMap<>();
    storedTypes.forEach(
        (id, type) ->
            places.put(id, ColumnStorage.filled(FIRST_COLUMN_ID + places.size(), type, null)));
    int nextId = FIRST_COLUMN_ID + places.size();
    return new TableLayout(
        definition,
        new Storage(places, nextId, nextId, Hashing.ORIGINAL, allIndexes, false, false));
  }

  /** The layout under a definition with the same columns. */
  public TableLayout withDefinition(TableDefinition sameColumns) {
    return new TableLayout(sameColumns, storage);
  }

  /** The layout without some columns, given by their ids in the store. */
  TableLayout without(Set<Integer> storeColumns) {
    Map<Integer, ColumnStorage> places = new HashMap<>(storage.columns());
    places.values().removeIf(place -> storeColumns.contains(place.id()));
    return new TableLayout(
        definition, storage.withColumns(places, storage.nextId(), storage.allIndexes()));
  }

  /** Whether the other layout stores every column that this one does. */
  boolean isHeldBy(TableLayout other) {
    Set<Integer> held = other.schema.columns().stream().map(StoredColumn::id).collect(toSet());
    return schema.columns().stream().allMatch(column -> held.contains(column.id()));
  }

  Set<Integer> hashedIds() {
    return storage.hashedIds();
  }

  Storage storage() {
    return storage;
  }
}
