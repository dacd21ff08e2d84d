package io.mzmysql.replication.copy;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.MySqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Keeps excluded columns out of the store through renames, of which only the outcome is seen: by a
 * poll, or after a gap in the binlog. Where it cannot tell, it takes the safe side.
 */
public final class Exclusions {
  private Exclusions() {}

  /**
   * The entry, with the exclusions of the table that it may have been renamed or copied from.
   *
   * @param moved those that it may have come from
   */
  public static MirroredTable inherit(
      MirroredTable entry, TableDefinition definition, List<MirroredTable> moved) {
    for (MirroredTable former : moved) {
      TableLayout layout = former.layout();
      if (layout != null
          && !former.excluded().isEmpty()
          && !former.name().equals(entry.name())
          && resembles(layout.definition(), definition)) {
        Map<String, String> excluded = new HashMap<>(former.excluded());
        excluded.putAll(entry.excluded());
        return entry.withLayout(entry.layout() == null ? layout : entry.layout(), excluded);
      }
    }
    return entry;
  }

  /** Whether a table has all of another's columns, as one that was created LIKE it does. */
  public static boolean mayBeCopy(TableDefinition table, MirroredTable original) {
    TableLayout layout = original.layout();
    return layout != null
        && layout.definition().columns().stream().allMatch(column -> hasSameType(column, table));
  }

  private static boolean hasSameType(ColumnDefinition column, TableDefinition table) {
    return table
        .column(column.name())
        .filter(same -> same.type().equals(column.type()))
        .isPresent();
  }

  /** Whether a table's only new thing, as far as names tell, is that excluded columns are gone. */
  public static boolean hasOnlyLostSome(MirroredTable entry, TableDefinition now) {
    return entry.excluded().keySet().stream().anyMatch(column -> now.column(column).isEmpty())
        && !hasNewColumn(entry.knownLayout(), now);
  }

  private static boolean hasNewColumn(TableLayout known, TableDefinition now) {
    return now.columns().stream()
        .anyMatch(column -> known.definition().column(column.name()).isEmpty());
  }

  private static boolean resembles(TableDefinition former, TableDefinition now) {
    long shared =
        former.columns().stream().filter(column -> now.column(column.name()).isPresent()).count();
    return 2 * shared >= former.columns().size() || types(former).equals(types(now));
  }

  private static List<MySqlType> types(TableDefinition table) {
    return table.columns().stream().map(ColumnDefinition::type).toList();
  }

  /** The remedy, if an excluded column went and another came: they may be one column. */
  static Optional<String> possibleRename(MirroredTable entry, TableDefinition now) {
    TableLayout known = entry.layout();
    if (known == null || !hasNewColumn(known, now)) {
      return Optional.empty();
    }
    return entry.excluded().keySet().stream()
        .filter(column -> now.column(column).isEmpty())
        .findFirst()
        .map(
            column ->
                "its excluded column %s may have been renamed. Put the new name in excludeColumns; or, if the column was dropped, call mz_reload."
                    .formatted(Quote.name(column)));
  }

  /** The remedy, if a column that would be stored may be an excluded one under another name. */
  static Optional<String> possibleSwap(MirroredTable known, MirroredTable next) {
    TableLayout layout = known.layout();
    if (layout == null) {
      return Optional.empty();
    }
    List<ColumnDefinition> before = layout.definition().columns();
    List<ColumnDefinition> now = next.knownLayout().definition().columns();
    for (ColumnDefinition excluded : before) {
      if (layout.column(excluded.name()) != null) {
        continue;
      }
      boolean disturbed = isDisturbed(excluded, before, now);
      for (ColumnDefinition heir : now) {
        if (next.knownLayout().column(heir.name()) != null
            && (hasTakenPlace(heir, excluded, before, now)
                || (disturbed && isNewOrRetyped(heir, excluded, before))
                || mayHaveTakenName(heir, excluded, now))) {
          return Optional.of(
              "its column %s may hold the values of the excluded column %s. Put it in excludeColumns; or, if it does not, call mz_reload."
                  .formatted(Quote.name(heir.name()), Quote.name(excluded.name())));
        }
      }
    }
    return Optional.empty();
  }

  /** Whether the name may now stand for another column: it is gone, retyped or moved. */
  private static boolean isDisturbed(
      ColumnDefinition column, List<ColumnDefinition> before, List<ColumnDefinition> now) {
    int place = placeOf(column.name(), now);
    return place < 0
        || !now.get(place).type().equals(column.type())
        || before.stream().anyMatch(other -> hasCrossed(column.name(), other.name(), before, now));
  }

  private static boolean isNewOrRetyped(
      ColumnDefinition heir, ColumnDefinition excluded, List<ColumnDefinition> before) {
    int place = placeOf(heir.name(), before);
    return place < 0 || (isAlike(heir, excluded) && !heir.type().equals(before.get(place).type()));
  }

  private static boolean hasTakenPlace(
      ColumnDefinition heir,
      ColumnDefinition excluded,
      List<ColumnDefinition> before,
      List<ColumnDefinition> now) {
    return isAlike(heir, excluded)
        && placeOf(heir.name(), now) == placeOf(excluded.name(), before)
        && (placeOf(heir.name(), before) < 0
            || hasCrossed(heir.name(), excluded.name(), before, now));
  }

  /** The outcome is the same if the other column was dropped, and the excluded one got its name. */
  private static boolean mayHaveTakenName(
      ColumnDefinition heir, ColumnDefinition excluded, List<ColumnDefinition> now) {
    return placeOf(excluded.name(), now) < 0 && heir.type().equals(excluded.type());
  }

  private static boolean isAlike(ColumnDefinition a, ColumnDefinition b) {
    return a.type().kind() == b.type().kind() || (a.type().isText() && b.type().isText());
  }

  private static boolean hasCrossed(
      String a, String b, List<ColumnDefinition> before, List<ColumnDefinition> now) {
    return placeOf(b, now) >= 0
        && (placeOf(a, before) < placeOf(b, before)) != (placeOf(a, now) < placeOf(b, now));
  }

  private static int placeOf(String name, List<ColumnDefinition> columns) {
    return IntStream.range(0, columns.size())
        .filter(place -> NameCase.same(columns.get(place).name(), name))
        .findFirst()
        .orElse(-1);
  }
}
