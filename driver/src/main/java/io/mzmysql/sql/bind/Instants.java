package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Truth;
import io.mzmysql.sql.expr.scalar.Zones;
import io.mzmysql.sql.function.Arguments;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stored UTC values of TIMESTAMP columns. Where clocks go back, two instants have one local
 * time; MySQL still tells them apart when it sorts, and in UNIX_TIMESTAMP.
 */
final class Instants {
  private final Supplier<ZoneRules> zone;
  private final Map<Integer, Supplier<Slot>> readers = new HashMap<>();
  private final BitSet merged = new BitSet();
  private boolean asked;

  /** The zone is asked for only by a statement that reads a TIMESTAMP. */
  Instants(Supplier<ZoneRules> zone) {
    this.zone = zone;
  }

  private boolean clocksChange() {
    return !zone.get().isFixedOffset();
  }

  /** Whether the tree might have been another in another zone. */
  boolean zoneMatters() {
    return asked;
  }

  /** Makes a column's UTC value available. */
  void offer(Slot column, Supplier<Slot> utc) {
    readers.put(column.index(), utc);
  }

  /** Has the column's table read its UTC value, which an enclosing query may yet ask for. */
  void keep(Slot column) {
    Supplier<Slot> reader = readers.get(column.index());
    if (reader != null && clocksChange()) {
      Slot utc = reader.get();
      offer(column, () -> utc);
    }
  }

  /** What stands for a value where it is sorted or grouped. */
  Expression key(Expression value) {
    Slot utc = of(value);
    return utc == null ? unambiguous(value) : utc;
  }

  /** For a key whose instant is not at hand: the value, or a refusal in a repeated hour. */
  Expression unambiguous(Expression value) {
    boolean zoned = value.type().kind() == MySqlType.Kind.TIMESTAMP;
    asked |= zoned;
    return zoned && clocksChange()
        ? Call.unary("unambiguous", value, value.type(), false, Instants::requireUnambiguous)
        : value;
  }

  private static Object requireUnambiguous(Object value, Frame frame) {
    long local = (Long) value;
    if (local != DateTimes.ZERO
        && frame.session().zone().getValidOffsets(DateTimes.toLocalDateTime(local)).size() > 1) {
      throw ambiguous();
    }
    return value;
  }

  /** The UTC value, if this is a TIMESTAMP column whose local time may be ambiguous. */
  @Nullable Slot of(Expression value) {
    Supplier<Slot> reader = value instanceof Slot slot ? readers.get(slot.index()) : null;
    asked |= reader != null;
    return reader != null && clocksChange() ? reader.get() : null;
  }

  /** Notes a column of a view or derived table that MySQL merges. */
  void merge(Expression column) {
    if (column instanceof Slot slot) {
      merged.set(slot.index());
    }
  }

  /** As {@link #of}, but UNIX_TIMESTAMP reads a merged column by its local time. */
  @Nullable Slot forUnixTime(Expression value) {
    return value instanceof Slot slot && merged.get(slot.index()) ? null : of(value);
  }

  /** A condition that holds once a value has been evaluated. */
  static Expression passing(Expression checked) {
    return Comparisons.compare(Comparison.Operator.NULL_SAFE_EQUAL, checked, checked);
  }

  /** A condition that holds for two equal instants, and refuses others. */
  static Expression requireSame(Expression first, Expression last, Settings settings) {
    return new Arguments("one instant", List.of(first, last), settings)
        .seesNulls()
        .returns(
            MySqlType.BOOLEAN,
            v -> {
              if (!Objects.equals(v.get(0), v.get(1))) {
                throw ambiguous();
              }
              return Truth.TRUE;
            });
  }

  private static SqlError ambiguous() {
    return SqlError.unsupported(
        "this way to sort or group a TIMESTAMP in the hour that daylight saving repeats");
  }

  /** AT TIME ZONE, which takes only a TIMESTAMP, and a zone that is UTC. */
  Expression inUtc(Expression value, Expression zone) {
    MySqlType type = value.type();
    if (type.kind() != MySqlType.Kind.TIMESTAMP && type.kind() != MySqlType.Kind.NULL) {
      throw new SqlError(3998, "HY000", "Cannot cast value to TIMESTAMP WITH TIME ZONE.");
    }
    Slot utc = of(value);
    Expression source = utc != null ? utc : unambiguous(value);
    String name = String.valueOf(((Literal) zone).value());
    return Call.unary(
        "AT TIME ZONE " + name,
        source,
        MySqlType.dateTime(type.scale()),
        true,
        (time, frame) -> {
          if (!Zones.UTC.equals(frame.session().zoneNamed(name))) {
            throw new SqlError(
                1298, "HY000", "Unknown or incorrect time zone: '%s'".formatted(name));
          }
          return utc != null || time.equals(DateTimes.ZERO)
              ? time
              : (Object)
                  Zones.toLocal(Zones.toInstant((Long) time, frame.session().zone()), Zones.UTC);
        });
  }

  static Expression unixTimestamp(Slot utc, MySqlType type) {
    return Call.unary(
        "UNIX_TIMESTAMP of UTC",
        utc,
        type,
        false,
        (value, frame) -> {
          long stored = (Long) value;
          long seconds =
              stored == DateTimes.ZERO
                  ? 0
                  : Zones.toInstant(stored, ZoneOffset.UTC).getEpochSecond();
          long micros = seconds * Times.SECOND + DateTimes.micros(stored);
          return type.isInteger()
              ? (Object) seconds
              : BigDecimal.valueOf(micros / Times.unit(type.scale()), type.scale());
        });
  }
}
