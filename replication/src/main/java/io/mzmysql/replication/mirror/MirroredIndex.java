package io.mzmysql.replication.mirror;

import io.mzmysql.store.KeyPart;
import java.util.List;

/**
 * An order in which the store keeps a table. A secondary index may have only the leading columns of
 * the upstream index that it is named after.
 *
 * @param parts over positions in {@link TableLayout#columns}
 * @param orderedParts how many leading parts sort as MySQL sorts them; the rest only tell identical
 *     values apart
 * @param unique whether MySQL lets no two rows without NULL be equal in all the parts
 */
public record MirroredIndex(String name, List<KeyPart> parts, int orderedParts, boolean unique) {
  public MirroredIndex {
    parts = List.copyOf(parts);
  }

  /** Whether rows can be found by MySQL's equality on these columns. */
  public boolean startsWith(List<Integer> columns) {
    return columns.size() <= orderedParts
        && parts.stream().limit(columns.size()).map(KeyPart::column).toList().equals(columns);
  }
}
