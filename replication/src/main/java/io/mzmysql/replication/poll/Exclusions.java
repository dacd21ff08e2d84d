package io.mzmysql.replication.poll;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Keeps excluded columns out of the store through renames, of which a poll sees only the outcome.
 * Where it cannot tell, it takes the safe side.
 */
final class Exclusions {
  private Exclusions() {}

  /**
   * The entry, with the exclusions of the table that it may have been renamed from.
   *
   * @param moved the tables whose names now stand for something else, or for nothing
   */
  static MirroredTable inherit(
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

  private static boolean resembles(TableDefinition former, TableDefinition now) {
    long shared =
        former.columns().stream().filter(column -> now.column(column.name()).isPresent()).count();
    return 2 * shared >= former.columns().size();
  }

  /**
   * The remedy, if a column that would be stored has taken the place of an excluded one whose name
   * is still in use: two columns may have swapped names.
   */
  static Optional<String> possibleSwap(MirroredTable known, MirroredTable next) {
    TableLayout layout = known.layout();
    if (layout == null) {
      return Optional.empty();
    }
    List<ColumnDefinition> before = layout.definition().columns();
    List<ColumnDefinition> now = next.knownLayout().definition().columns();
    for (int place = 0; place < Math.min(before.size(), now.size()); place++) {
      String excluded = before.get(place).name();
      String heir = now.get(place).name();
      if (layout.column(excluded) == null
          && next.knownLayout().column(heir) != null
          && before.get(place).type().kind() == now.get(place).type().kind()
          && (placeOf(heir, before) < 0 || hasCrossed(heir, excluded, before, now))) {
        return Optional.of(
            "its column %s stands where the excluded column %s stood, and may hold its values. Put it in excludeColumns; or, if it does not, call mz_reload."
                .formatted(Quote.name(heir), Quote.name(excluded)));
      }
    }
    return Optional.empty();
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
