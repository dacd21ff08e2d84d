package io.mzmysql.sql.exec;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Ordering.Domain;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.scalar.Zones;
import io.mzmysql.store.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Finds the stored values of a column that may compare with a given value in some way. */
final class StoredValues {
  /** Decimal numbers of up to this many digits are distinct as doubles. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(15);

  /** More than any change of a zone's offset. */
  private static final Duration ZONE_MARGIN = Duration.ofHours(25);

  /**
   * One end of a range.
   *
   * @param exact false if the value had to be moved, so that the end must be included
   */
  record End(Row value, boolean exact) {}

  private final MirroredColumn column;
  private final MySqlType type;

  StoredValues(MirroredColumn column) {
    this.column = column;
    this.type = column.type();
  }

  static boolean hasOrder(MySqlType type) {
    return !type.isText() || type.collation().ordersStoredValues();
  }

  /**
   * Whether a comparison follows the stored order, after converting the column if a type is given.
   */
  static boolean canSeek(
      MySqlType type, @Nullable MySqlType converted, Restriction.Kind kind, Ordering ordering) {
    Domain domain = ordering.domain();
    if (converted == null) {
      return domain != Domain.JSON
          && (!type.isText() || type.collation().equals(ordering.collation()));
    }
    if (type.kind() == Kind.ENUM) {
      return kind == Restriction.Kind.EQUAL
          && domain == Domain.TEXT
          && type.collation().equals(ordering.collation())
          && !type.labels().contains("");
    }
    if (type.isText() || converted.isInteger()) {
      return type.isText()
          ? converted.isText()
              && converted.collation().equals(type.collation())
              && type.collation().equals(ordering.collation())
          : type.isInteger()
              && (type.kind() != Kind.BIGINT || type.unsigned() == converted.unsigned())
              && (type.unsigned() || !converted.unsigned());
    }
    boolean fewDigits =
        type.isInteger()
            ? type.kind() != Kind.BIGINT
            : type.kind() == Kind.DECIMAL && type.precision() <= DOUBLE_DIGITS.getPrecision();
    return converted.kind() == Kind.DOUBLE
        ? fewDigits
        : type.isInteger() && domain == Domain.DECIMAL;
  }

  /** Whether one stored value at most can equal a given one. If not, equality is a short range. */
  boolean hasPoints() {
    return type.kind() != Kind.TIMESTAMP && !type.isFloatingPoint();
  }

  /** Sets a place in a row to the stored value that may equal this one; false if none can. */
  boolean point(Object value, Ordering ordering, Row row, int place) {
    Object own = value;
    if (type.kind() == Kind.ENUM && value instanceof String label) {
      own = labelNumber(label, ordering);
    } else if (type.kind() == Kind.DECIMAL || (type.isInteger() && !(value instanceof Long))) {
      own = nearest(decimal(value, ordering), RoundingMode.FLOOR);
    }
    if (own != null) {
      store(own, row, place);
    }
    return own != null;
  }

  /** The low or high end of a range that ends at this value; null if it has to stay open. */
  @Nullable End end(Object value, Ordering ordering, boolean high, SessionContext session) {
    Object own = value;
    boolean exact = true;
    if (type.isFloatingPoint()) {
      own = beyond((Double) value, high);
      exact = false;
    } else if (type.kind() == Kind.TIMESTAMP && !session.zone().equals(Zones.UTC)) {
      own = inUtc((Long) value, high, session.zone());
      exact = false;
    } else if (type.isNumeric() || type.kind() == Kind.YEAR || type.kind() == Kind.BIT) {
      BigDecimal number = decimal(value, ordering);
      own = nearest(number, high ? RoundingMode.FLOOR : RoundingMode.CEILING);
      exact = decimal(own, Ordering.of(type)).compareTo(number) == 0;
    }
    if (own == null) {
      return null;
    }
    var row = new Row(1);
    store(own, row, 0);
    return new End(row, exact);
  }

  private void store(Object value, Row row, int place) {
    if (value instanceof byte[] bytes) {
      row.setBytes(place, bytes);
      return;
    }
    column.codec().set(value, row, place);
  }

  private @Nullable Long labelNumber(String label, Ordering ordering) {
    for (int i = 0; i < type.labels().size(); i++) {
      if (ordering.same(type.labels().get(i), label)) {
        return i + 1L;
      }
    }
    return ordering.compare("", label) == 0 ? 0L : null;
  }

  private static BigDecimal decimal(Object value, Ordering ordering) {
    if (value instanceof Long number) {
      return ordering.domain() == Domain.UNSIGNED
          ? new BigDecimal(Long.toUnsignedString(number))
          : BigDecimal.valueOf(number);
    }
    if (value instanceof Double number) {
      BigDecimal shorter = new BigDecimal(number).round(DOUBLE_DIGITS);
      return shorter.doubleValue() == number ? shorter : new BigDecimal(number);
    }
    return (BigDecimal) value;
  }

  /** The column's value next to a number, or the last that it has on that side. */
  private Object nearest(BigDecimal number, RoundingMode direction) {
    if (type.kind() == Kind.DECIMAL) {
      var most =
          new BigDecimal(
              BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
      return number.min(most).max(most.negate()).setScale(type.scale(), direction);
    }
    boolean wide = Ordering.of(type).domain() == Domain.UNSIGNED;
    BigDecimal most = decimal(wide ? -1L : Long.MAX_VALUE, Ordering.of(type));
    BigDecimal least = BigDecimal.valueOf(type.unsigned() ? 0 : Long.MIN_VALUE);
    return number.min(most).max(least).setScale(0, direction).longValue();
  }

  /** Past both zeros, and past the rounding to a FLOAT. */
  private Object beyond(double value, boolean high) {
    double direction = high ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    return type.kind() == Kind.FLOAT
        ? (double) Math.nextAfter((float) value, direction)
        : Math.nextAfter(value, direction);
  }

  private static @Nullable Long inUtc(long local, boolean high, ZoneRules zone) {
    int year = DateTimes.year(local);
    if (!DateTimes.isValid(local) || year < 1900 || year > 2100) {
      return null;
    }
    Instant instant = Zones.toInstant(local, zone);
    Duration margin = zone.isFixedOffset() ? Duration.ZERO : ZONE_MARGIN;
    return Zones.toLocal(high ? instant.plus(margin) : instant.minus(margin), ZoneOffset.UTC);
  }

  /**
   * An end of the range that holds all text with a prefix; null if it has to stay open. It moves
   * the prefix's last letter or digit by one, since those are in the same order in every collation.
   */
  @Nullable End prefixEnd(String prefix, boolean high) {
    int length = (int) prefix.chars().takeWhile(c -> c >= ' ' && c < 0x7F).count();
    String end = high || type.collation().padsWithSpaces() ? null : prefix.substring(0, length);
    for (; end == null && length > 0; length--) {
      char last = prefix.charAt(length - 1);
      char moved = (char) (high ? last + 1 : last - 1);
      if (Character.isLetterOrDigit(last) && Character.isLetterOrDigit(moved)) {
        end = prefix.substring(0, length - 1) + moved;
      }
    }
    if (end == null) {
      return null;
    }
    var row = new Row(1);
    store(end, row, 0);
    return new End(row, false);
  }
}
