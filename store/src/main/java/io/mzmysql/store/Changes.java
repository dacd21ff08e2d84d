package io.mzmysql.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each transaction's net changes to a table, in the order in which they were written. It reads only
 * the blocks that hold newer entries than the first version, and sorts through the file what does
 * not fit in memory. Once made, it needs no view.
 */
public final class Changes implements AutoCloseable {
  private final Engine<?> engine;
  private final TableState byRank;
  private final long chunkBytes;
  private final List<Part> spilled = new ArrayList<>();
  private final RowCursor rows;
  private Vector[] chunk;
  private long bytes;

  Changes(Engine<?> engine, TableView table, long after, long upTo) {
    this.engine = engine;
    byRank = TableState.empty(rankedSchema(table.schema()), new WriteBuffer.Usage(), false);
    chunkBytes = engine.options.budget().bufferBytes() / 4;
    chunk = byRank.shape().newVectors();
    Shape source = Shape.ofRows(table.schema());
    try {
      for (Part part : table.partsSince(after + 1)) {
        for (Block block : part.blocks()) {
          if (block.newestVersion() > after) {
            collect(source, block, after, upTo);
          }
        }
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    List<Part> runs = new ArrayList<>(spilled);
    runs.addAll(takeChunk(null));
    TableState sorted = byRank.adding(Map.of(byRank.rows().name(), runs));
    rows = new TableView(sorted, 0, true, 0).rows(KeyRange.ALL, false, Visibility.LATEST);
  }

  /** The table's columns, followed by copies of the version and the mark, which are the key. */
  private static TableSchema rankedSchema(TableSchema schema) {
    List<StoredColumn> columns = new ArrayList<>(schema.columns());
    int freeId = columns.stream().mapToInt(StoredColumn::id).max().orElse(0) + 1;
    List<KeyPart> key = new ArrayList<>();
    for (int id = freeId; id < freeId + 2; id++) {
      key.add(new KeyPart(columns.size(), ValueOrder.SIGNED, false));
      columns.add(new StoredColumn(id, ColumnKind.LONG));
    }
    return new TableSchema(columns, key, List.of());
  }

  private void collect(Shape source, Block block, long after, long upTo) {
    Vector versions = block.column(StoredColumn.VERSION, false);
    int[] wanted =
        IntStream.range(0, block.rows())
            .filter(row -> versions.getLong(row) > after && versions.getLong(row) <= upTo)
            .toArray();
    if (wanted.length == 0) {
      return;
    }
    Vector[] entries = source.load(block, false);
    for (int column = 0; column < chunk.length; column++) {
      Vector values = entries[column < entries.length ? column : column - 2];
      chunk[column].gather(values, wanted, 0, wanted.length);
    }
    bytes += Arrays.stream(wanted).mapToLong(row -> source.bytes(entries, row)).sum();
    if (bytes > chunkBytes) {
      spilled.addAll(takeChunk(engine.file));
    }
  }

  private List<Part> takeChunk(@Nullable StoreFile file) {
    List<Part> run = SortingWriter.sorted(byRank.shape(), chunk, file);
    chunk = byRank.shape().newVectors();
    bytes = 0;
    return run;
  }

  /** The changes. Its first columns are the table's. */
  public RowCursor rows() {
    return rows;
  }

  @Override
  public void close() {
    if (!spilled.isEmpty()) {
      engine.publisher.adopt(List.of(spilled));
      spilled.clear();
    }
  }
}
