package io.mzmysql.sql.expr.scalar;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A temporal value whose kind is known only once it has been read.
 *
 * @param kind DATE, DATETIME or TIME
 * @param fsp how many digits of fraction were written
 * @param offset the zone that was written after a DATETIME
 */
public record Moment(Kind kind, long value, int fsp, @Nullable ZoneOffset offset) {
  public Moment(Kind kind, long value, int fsp) {
    this(kind, value, fsp, null);
  }

  /** The temporal type of a kind. */
  public static MySqlType type(Kind kind, int fsp) {
    return switch (kind) {
      case DATE -> MySqlType.DATE;
      case TIME -> MySqlType.time(fsp);
      case TIMESTAMP -> MySqlType.timestamp(fsp);
      default -> MySqlType.dateTime(fsp);
    };
  }

  /** The TIME, or the time of day. */
  public long time() {
    return kind == Kind.TIME ? value : DateTimes.time(value);
  }

  /** The text that MySQL gives a result of no fixed type: six digits of fraction, or none. */
  public String text() {
    return ValueText.of(value, type(kind, Times.micros(time()) == 0 ? 0 : Times.MAX_FSP));
  }
}
