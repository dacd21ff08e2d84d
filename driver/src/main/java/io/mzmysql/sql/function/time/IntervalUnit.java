package io.mzmysql.sql.function.time;

import io.mzmysql.replication.types.time.Times;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The units of INTERVAL, EXTRACT and TIMESTAMPDIFF. */
public enum IntervalUnit {
  YEAR(12),
  QUARTER(3),
  MONTH(1),
  WEEK(7 * Times.DAY),
  DAY(Times.DAY),
  HOUR(Times.HOUR),
  MINUTE(Times.MINUTE),
  SECOND(Times.SECOND),
  MICROSECOND(1),
  YEAR_MONTH(YEAR, MONTH),
  DAY_HOUR(DAY, HOUR),
  DAY_MINUTE(DAY, HOUR, MINUTE),
  DAY_SECOND(DAY, HOUR, MINUTE, SECOND),
  DAY_MICROSECOND(DAY, HOUR, MINUTE, SECOND, MICROSECOND),
  HOUR_MINUTE(HOUR, MINUTE),
  HOUR_SECOND(HOUR, MINUTE, SECOND),
  HOUR_MICROSECOND(HOUR, MINUTE, SECOND, MICROSECOND),
  MINUTE_SECOND(MINUTE, SECOND),
  MINUTE_MICROSECOND(MINUTE, SECOND, MICROSECOND),
  SECOND_MICROSECOND(SECOND, MICROSECOND);

  private final long size;
  private final List<IntervalUnit> parts;

  IntervalUnit(long size) {
    this.size = size;
    this.parts = List.of(this);
  }

  IntervalUnit(IntervalUnit... parts) {
    this.size = 0;
    this.parts = List.of(parts);
  }

  /** The unit of a name in any letter case, with or without ODBC's {@code SQL_TSI_}. */
  public static Optional<IntervalUnit> named(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(unit -> upper.equals(unit.name()) || upper.equals("SQL_TSI_" + unit.name()))
        .findAny();
  }

  /** The simple units that this one is written in, largest first. */
  List<IntervalUnit> parts() {
    return parts;
  }

  /** Of a simple unit: months if it {@link #countsMonths}, else microseconds. */
  long size() {
    return size;
  }

  boolean countsMonths() {
    return smallest().compareTo(MONTH) <= 0;
  }

  boolean hasDate() {
    return parts.get(0).compareTo(DAY) <= 0;
  }

  boolean hasTime() {
    return smallest().compareTo(DAY) > 0;
  }

  IntervalUnit smallest() {
    return parts.get(parts.size() - 1);
  }
}
