package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.text.Collation;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The order and equality of the values of one type, as ORDER BY and GROUP BY see them.
 *
 * @param collation {@link Collation#BINARY} unless the domain is text
 */
public record Ordering(Domain domain, Collation collation) implements Comparator<Object> {
  /** The groups of types whose values compare with each other as they are. */
  public enum Domain {
    SIGNED,
    /** BIGINT UNSIGNED, BIT and SET, which use all 64 bits. */
    UNSIGNED,
    DECIMAL,
    DOUBLE,
    DATETIME,
    TIME,
    TEXT,
    BINARY,
    JSON
  }

  /** The key of a string: equal, and in unsigned order, as its bytes are. */
  public record BytesKey(byte[] bytes) implements Comparable<BytesKey> {
    @Override
    public int compareTo(BytesKey other) {
      return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof BytesKey that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }
  }

  /** ENUM and SET go by their numbers here; operators convert them to text first. */
  public static Ordering of(MySqlType type) {
    Domain domain =
        switch (type.kind()) {
          case NULL, TINYINT, SMALLINT, MEDIUMINT, INT, YEAR, ENUM -> Domain.SIGNED;
          case BIGINT -> type.unsigned() ? Domain.UNSIGNED : Domain.SIGNED;
          case BIT, SET -> Domain.UNSIGNED;
          case DECIMAL -> Domain.DECIMAL;
          case FLOAT, DOUBLE -> Domain.DOUBLE;
          case DATE, DATETIME, TIMESTAMP -> Domain.DATETIME;
          case TIME -> Domain.TIME;
          case CHAR, VARCHAR, TEXT -> Domain.TEXT;
          case BINARY, VARBINARY, BLOB, GEOMETRY, VECTOR -> Domain.BINARY;
          case JSON -> Domain.JSON;
        };
    return new Ordering(
        domain, domain == Domain.TEXT ? Collations.usable(type.collation()) : Collation.BINARY);
  }

  @Override
  public int compare(Object a, Object b) {
    return switch (domain) {
      case SIGNED, DATETIME, TIME -> Long.compare((Long) a, (Long) b);
      case UNSIGNED -> Long.compareUnsigned((Long) a, (Long) b);
      case DECIMAL -> ((BigDecimal) a).compareTo((BigDecimal) b);
      case DOUBLE -> Double.compare(withoutNegativeZero(a), withoutNegativeZero(b));
      case TEXT -> {
        ExtendedHangul.requireOneOrder((String) a, (String) b, collation);
        yield collation.compare((String) a, (String) b);
      }
      case BINARY -> Arrays.compareUnsigned((byte[]) a, (byte[]) b);
      case JSON -> ((Json) a).compareTo((Json) b);
    };
  }

  /** Whether two values are equal, which may be settled where their order is not. */
  public boolean same(Object a, Object b) {
    return domain == Domain.TEXT
        ? ExtendedHangul.equal((String) a, (String) b, collation)
        : compare(a, b) == 0;
  }

  /**
   * A Long, BigDecimal, Double, {@link BytesKey} or Json whose {@code equals}, {@code hashCode} and
   * {@code compareTo} agree with this order.
   */
  public Comparable<?> key(Object value) {
    return switch (domain) {
      case SIGNED, DATETIME, TIME -> (Long) value;
      case UNSIGNED -> Long.valueOf((Long) value ^ Long.MIN_VALUE);
      case DECIMAL -> ((BigDecimal) value).stripTrailingZeros();
      case DOUBLE -> Double.valueOf(withoutNegativeZero(value));
      case TEXT -> {
        ExtendedHangul.requireOneKey((String) value, collation);
        yield new BytesKey(collation.key((String) value));
      }
      case BINARY -> new BytesKey((byte[]) value);
      case JSON -> (Json) value;
    };
  }

  private static double withoutNegativeZero(Object value) {
    return (Double) value + 0.0;
  }
}
