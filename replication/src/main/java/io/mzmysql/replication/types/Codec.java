package io.mzmysql.replication.types;

import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;
import io.mzmysql.store.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Moves the values of one type between MySQL's forms, the stored form and the run-time form. A
 * codec is immutable. Its readers are not called for NULL, and may leave slices of their input in
 * the row.
 */
public interface Codec extends BinlogReader {
  static Codec of(MySqlType type) {
    FixedBinary form = type.collation().fixedBinary();
    if (form != null) {
      return new FixedBinaryCodec(type, form);
    }
    return switch (type.kind()) {
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> new IntegerCodec(type);
      case DECIMAL ->
          type.precision() <= BinaryDecimal.LONG_DIGITS
              ? new NarrowDecimalCodec(type)
              : new WideDecimalCodec(type);
      case FLOAT, DOUBLE -> new FloatingPointCodec(type);
      case BIT -> new BitCodec(type);
      case YEAR -> new YearCodec(type);
      case DATE, DATETIME, TIMESTAMP -> new DateTimeCodec(type);
      case TIME -> new TimeCodec(type);
      case ENUM, SET -> new LabelCodec(type);
      case CHAR, VARCHAR, TEXT, BINARY, VARBINARY, BLOB, GEOMETRY, VECTOR -> new StringCodec(type);
      case JSON -> new JsonCodec(type);
      case NULL -> throw new IllegalArgumentException("No column has the type of NULL");
    };
  }

  MySqlType type();

  ColumnKind kind();

  /** MySQL's order of the stored values; byte order under a collation that is not implemented. */
  ValueOrder order();

  /** Whether a column that a TABLE_MAP event describes so can have this type. */
  boolean accepts(BinlogType logged);

  /** What a copy selects to get the column's exact value. */
  default String selectExpression(String quotedColumn) {
    return quotedColumn;
  }

  /**
   * Reads what the text protocol sends for {@link #selectExpression}, in a session with {@code
   * character_set_results = NULL} and {@code time_zone = '+00:00'}.
   */
  void readText(byte[] text, int offset, int length, Row row, int column);

  default void readText(byte[] text, Row row, int column) {
    readText(text, 0, text.length, row, column);
  }

  /** The run-time form of a stored value. */
  @Nullable Object get(Row row, int column);

  /** The run-time form of a stored value. */
  @Nullable Object get(Vector vector, int row);

  /**
   * Stores a run-time value, which must be exactly a value of this type: a DECIMAL within its
   * precision and scale, text within its character set.
   */
  void set(@Nullable Object value, Row row, int column);

  /**
   * A literal that equals a stored value, other than NULL, in the session of {@link #readText}. An
   * impossible date needs the sql_mode ALLOW_INVALID_DATES.
   */
  String literal(Row row, int column);
}
