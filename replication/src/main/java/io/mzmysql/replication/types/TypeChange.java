package io.mzmysql.replication.types;

import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a change of a column's type does to the values that are stored. */
public enum TypeChange {
  /** They are the new type's stored values as they stand. Their order may differ. */
  SAME_STORED,

  /** {@link #convert} gives MySQL's new value for each. */
  CONVERTIBLE,

  /** MySQL may have changed values in ways that only a new copy shows. */
  REWRITTEN;

  public static TypeChange between(MySqlType from, MySqlType to) {
    if (from.isFixedBinary() || to.isFixedBinary()) {
      return from.equals(to) ? SAME_STORED : REWRITTEN;
    }
    if (from.kind() == Kind.DECIMAL && to.kind() == Kind.DECIMAL) {
      return decimals(from, to);
    }
    if (from.isText() && to.isText()) {
      return texts(from, to);
    }
    if (holdsAsDecimals(from, to) || padsFurther(from, to)) {
      return CONVERTIBLE;
    }
    return from.equals(to) || keepsValues(from, to) ? SAME_STORED : REWRITTEN;
  }

  /** What a change that is {@link #CONVERTIBLE} makes of a run-time value. */
  public static @Nullable Object convert(@Nullable Object value, MySqlType from, MySqlType to) {
    if (value instanceof Long number) {
      return from.unsigned()
          ? new BigDecimal(Long.toUnsignedString(number))
          : BigDecimal.valueOf(number);
    }
    return value instanceof byte[] bytes && to.kind() == Kind.BINARY
        ? Arrays.copyOf(bytes, to.precision())
        : value;
  }

  private static boolean holdsAsDecimals(MySqlType from, MySqlType to) {
    if (!from.isInteger() || to.kind() != Kind.DECIMAL || !keepsSign(from, to)) {
      return false;
    }
    int bits = Byte.SIZE * from.integerBytes() - (from.unsigned() ? 0 : 1);
    return to.precision() - to.scale() >= BigDecimal.valueOf(2).pow(bits).precision();
  }

  private static boolean padsFurther(MySqlType from, MySqlType to) {
    return from.kind() == Kind.BINARY && to.kind() == Kind.BINARY && to.length() > from.length();
  }

  private static boolean keepsValues(MySqlType from, MySqlType to) {
    boolean sameKind = from.kind() == to.kind();
    return switch (from.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> to.isInteger() && holdsIntegers(from, to);
      case FLOAT, DOUBLE ->
          (sameKind || to.kind() == Kind.DOUBLE)
              && (to.scale() == MySqlType.FLOATING
                  || (sameKind && to.scale() == from.scale() && to.length() >= from.length()))
              && keepsSign(from, to);
      case DATE -> to.kind() == Kind.DATETIME;
      case TIME, DATETIME, TIMESTAMP -> sameKind && to.scale() >= from.scale();
      case BIT, VECTOR -> sameKind && to.length() >= from.length();
      case BINARY, VARBINARY, BLOB ->
          (to.kind() == Kind.VARBINARY || to.kind() == Kind.BLOB) && to.length() >= from.length();
      case ENUM, SET -> sameKind && appendsLabels(from, to) && textTellsValue(to);
      case GEOMETRY, JSON, YEAR -> sameKind;
      default -> false;
    };
  }

  private static boolean holdsIntegers(MySqlType from, MySqlType to) {
    return from.unsigned() == to.unsigned()
        ? to.integerBytes() >= from.integerBytes()
        : from.unsigned() && to.integerBytes() > from.integerBytes();
  }

  private static boolean keepsSign(MySqlType from, MySqlType to) {
    return from.unsigned() || !to.unsigned();
  }

  private static boolean appendsLabels(MySqlType from, MySqlType to) {
    int count = from.labels().size();
    return to.labels().size() >= count && to.labels().subList(0, count).equals(from.labels());
  }

  /** MySQL may copy these types by their text, which loses an empty member or a repeated label. */
  private static boolean textTellsValue(MySqlType type) {
    Collation collation = type.collation();
    Set<String> distinct = collation.isImplemented() ? new TreeSet<>(collation) : new TreeSet<>();
    distinct.addAll(type.labels());
    return distinct.size() == type.labels().size()
        && !(type.kind() == Kind.SET && type.labels().contains(""));
  }

  private static TypeChange decimals(MySqlType from, MySqlType to) {
    if (to.scale() < from.scale()
        || to.precision() - to.scale() < from.precision() - from.scale()
        || !keepsSign(from, to)) {
      return REWRITTEN;
    }
    boolean sameForm =
        to.precision() <= BinaryDecimal.LONG_DIGITS || to.precision() == from.precision();
    return sameForm && to.scale() == from.scale() ? SAME_STORED : CONVERTIBLE;
  }

  private static TypeChange texts(MySqlType from, MySqlType to) {
    CharacterSet oldSet = from.characterSet();
    CharacterSet newSet = to.characterSet();
    boolean sameBytes =
        oldSet == newSet || (oldSet == CharacterSet.UTF8MB3 && newSet == CharacterSet.UTF8MB4);
    boolean losesSpaces = to.kind() == Kind.CHAR && from.kind() != Kind.CHAR;
    if (losesSpaces || !(sameBytes || (newSet == CharacterSet.UTF8MB4 && !oldSet.hasStandIns()))) {
      return REWRITTEN;
    }
    int widest = sameBytes ? oldSet.maxBytes() : newSet.maxBytes();
    boolean inBytes = to.kind() == Kind.TEXT && !(sameBytes && from.kind() == Kind.TEXT);
    if (to.length() < from.length() * (inBytes ? widest : 1)) {
      return REWRITTEN;
    }
    return sameBytes ? SAME_STORED : CONVERTIBLE;
  }
}
