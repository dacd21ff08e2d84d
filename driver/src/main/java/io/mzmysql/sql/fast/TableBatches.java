package io.mzmysql.sql.fast;

import io.mzmysql.store.Block;
import io.mzmysql.store.Scan;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts a table into morsels, leaving out the blocks whose bounds rule them out. */
final class TableBatches implements Batches {
  private final Scan scan;
  private final Map<Integer, Morsel.Column> columns;
  private final Predicate<Block> mayMatch;
  private boolean pending;

  TableBatches(Scan scan, Map<Integer, Morsel.Column> columns, Predicate<Block> mayMatch) {
    this.scan = scan;
    this.columns = columns;
    this.mayMatch = mayMatch;
  }

  @Override
  public @Nullable Batch next() {
    Morsel morsel = new Morsel(columns);
    Block last = null;
    while (pending || scan.next()) {
      Block block = scan.block();
      int rows = scan.to() - scan.from();
      // A whole block stays alone, so that its arrays serve without a copy.
      boolean alone = rows == block.rows() && rows >= Batch.ROWS / 8;
      pending = morsel.size() > 0 && (alone || morsel.size() + rows > Batch.ROWS);
      if (pending) {
        break;
      }
      if (block == last || mayMatch.test(block)) {
        last = block;
        morsel.add(block, scan.from(), scan.to());
        if (alone) {
          break;
        }
      }
    }
    return morsel.size() == 0 ? null : Batch.of(morsel, morsel.size());
  }
}
