package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.scalar.Zones;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stored UTC values of TIMESTAMP columns. Where clocks go back, two instants have one local
 * time; MySQL still tells them apart in ORDER BY and in UNIX_TIMESTAMP.
 */
final class Instants {
  private final boolean clocksChange;
  private final Map<Integer, Supplier<Slot>> readers = new HashMap<>();
  private boolean asked;

  Instants(ZoneId zone) {
    clocksChange = !zone.getRules().isFixedOffset();
  }

  /** Whether the tree might have been another in another zone. */
  boolean zoneMatters() {
    return asked;
  }

  /** Makes a column's UTC value available, until its table is closed. */
  void offer(Slot column, Supplier<Slot> utc) {
    readers.put(column.index(), utc);
  }

  void close(Slot column) {
    readers.remove(column.index());
  }

  /** The UTC value, if this is a TIMESTAMP column whose local time may be ambiguous. */
  @Nullable Slot of(Expression value) {
    Supplier<Slot> reader = value instanceof Slot slot ? readers.get(slot.index()) : null;
    asked |= reader != null;
    return reader != null && clocksChange ? reader.get() : null;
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
