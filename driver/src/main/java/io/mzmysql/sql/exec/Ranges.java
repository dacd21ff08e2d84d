package io.mzmysql.sql.exec;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.sql.exec.Restriction.Kind;
import io.mzmysql.sql.exec.StoredValues.End;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.ExtendedHangul;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Like;
import io.mzmysql.sql.expr.LikePattern;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of one index that some restrictions allow: values for its first columns, of which one
 * may have several, then bounds on the next.
 */
final class Ranges {
  private final List<KeyPart> parts;
  private final List<MirroredColumn> columns;
  private final List<StoredValues> stored = new ArrayList<>();
  private final List<Restriction> points = new ArrayList<>();
  private int listed = -1;
  private @Nullable Restriction low;
  private @Nullable Restriction high;

  /** The values for which the index may be in another order than their comparison. */
  private final List<Expression> korean = new ArrayList<>();

  /**
   * Chooses the restrictions to use.
   *
   * @param restrictions those on the column at a position of the table
   */
  Ranges(
      List<KeyPart> parts,
      List<MirroredColumn> columns,
      IntFunction<List<Restriction>> restrictions) {
    this.parts = parts;
    this.columns = columns;
    for (KeyPart part : parts) {
      stored.add(new StoredValues(columns.get(part.column())));
      if (!addPoints(restrictions.apply(part.column()))) {
        restrictions.apply(part.column()).forEach(this::addBound);
        break;
      }
    }
    for (Restriction each : restrictions()) {
      if (ExtendedHangul.isAmbiguousUnder(each.ordering().collation())) {
        korean.addAll(each.values());
      }
    }
  }

  private boolean addPoints(List<Restriction> candidates) {
    Restriction fewest =
        candidates.stream()
            .filter(each -> each.isPoints() && (listed < 0 || each.values().size() == 1))
            .min(Comparator.comparing(each -> each.values().size()))
            .orElse(null);
    if (fewest == null || !stored.get(points.size()).hasPoints()) {
      return false;
    }
    listed = fewest.values().size() > 1 ? points.size() : listed;
    points.add(fewest);
    return true;
  }

  private void addBound(Restriction restriction) {
    Kind kind = restriction.kind();
    boolean both = kind == Kind.LIKE || (kind == Kind.EQUAL && restriction.values().size() == 1);
    if (both || (low == null && (kind == Kind.ABOVE || kind == Kind.AT_LEAST))) {
      low = restriction;
    }
    if (both || (high == null && (kind == Kind.BELOW || kind == Kind.AT_MOST))) {
      high = restriction;
    }
  }

  List<Restriction> restrictions() {
    var all = new ArrayList<>(points);
    Stream.of(low, high).filter(bound -> bound != null).forEach(all::add);
    return all;
  }

  /** How many leading columns have given values. */
  int prefixLength() {
    return points.size();
  }

  int count() {
    return listed < 0 ? 1 : points.get(listed).values().size();
  }

  int boundCount() {
    return (low == null ? 0 : 1) + (high == null ? 0 : 1);
  }

  /** The ranges for the frame's values, in the order of the index or its reverse. */
  List<KeyRange> evaluate(Frame frame, boolean reverse) {
    if (!korean.isEmpty() && seeksExtendedHangul(frame)) {
      return List.of(KeyRange.ALL);
    }
    var prefix = new Row(points.size());
    for (int part = 0; part < points.size(); part++) {
      Restriction point = points.get(part);
      if (part != listed && !setPoint(point.values().get(0), prefix, part, frame)) {
        return List.of();
      }
    }
    List<Row> prefixes = listed < 0 ? List.of(prefix) : listedPrefixes(prefix, frame, reverse);
    if (low == null && high == null) {
      return listed < 0
          ? List.of(KeyRange.startingWith(prefix))
          : prefixes.stream().map(KeyRange::startingWith).toList();
    }
    Object least = low == null ? null : operand(low, frame);
    Object most = high == null ? null : operand(high, frame);
    if ((low != null && least == null) || (high != null && most == null)) {
      return List.of();
    }
    End from = end(low, least, false, frame);
    End to = end(high, most, true, frame);
    return prefixes.stream().map(each -> range(each, from, to)).toList();
  }

  private boolean seeksExtendedHangul(Frame frame) {
    return korean.stream()
        .anyMatch(
            value ->
                !(value instanceof Like)
                    && value.evaluate(frame) instanceof String text
                    && ExtendedHangul.isIn(text));
  }

  private KeyRange range(Row prefix, @Nullable End from, @Nullable End to) {
    var nothing = new Row(1);
    nothing.setNull(0);
    return KeyRange.of(
        prefix,
        from == null ? nothing : from.value(),
        from != null && !(from.exact() && low != null && low.kind() == Kind.ABOVE),
        to == null ? null : to.value(),
        !(to != null && to.exact() && high != null && high.kind() == Kind.BELOW));
  }

  private boolean setPoint(Expression operand, Row row, int part, Frame frame) {
    Object value = operand.evaluate(frame);
    Restriction point = points.get(part);
    if (value == null) {
      row.setNull(part);
      return point.kind() == Kind.SAME;
    }
    return stored.get(part).point(value, point.ordering(), row, part);
  }

  private List<Row> listedPrefixes(Row prefix, Frame frame, boolean reverse) {
    MirroredColumn column = columns.get(parts.get(listed).column());
    var order = Ordering.of(column.type());
    var distinct = new TreeMap<Object, Row>(order);
    for (Expression value : points.get(listed).values()) {
      if (setPoint(value, prefix, listed, frame)) {
        distinct.put(Objects.requireNonNull(column.codec().get(prefix, listed)), prefix.copy());
      }
    }
    boolean backwards = reverse != parts.get(listed).descending();
    return List.copyOf((backwards ? distinct.descendingMap() : distinct).values());
  }

  private static @Nullable Object operand(Restriction bound, Frame frame) {
    Expression value = bound.values().get(0);
    return bound.kind() == Kind.LIKE ? ((Like) value).compiled().get(frame) : value.evaluate(frame);
  }

  private @Nullable End end(
      @Nullable Restriction bound, @Nullable Object value, boolean upper, Frame frame) {
    if (bound == null || value == null) {
      return null;
    }
    StoredValues column = stored.get(points.size());
    return value instanceof LikePattern pattern
        ? column.prefixEnd(pattern.prefix(), upper)
        : column.end(value, bound.ordering(), upper, frame.session());
  }
}
