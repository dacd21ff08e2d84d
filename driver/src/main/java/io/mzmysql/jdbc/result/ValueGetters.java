package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.lob.ByteLob;
import io.mzmysql.jdbc.lob.TextLob;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.MalformedURLException;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters by column number. */
abstract class ValueGetters extends LabelGetters {
  private final ResultShape shape;
  private boolean wasNull;

  ValueGetters(ResultShape shape) {
    this.shape = shape;
  }

  /** The run-time value at a position, counted from 0, of the current row. */
  abstract @Nullable Object cell(int position) throws SQLException;

  final ResultShape shape() {
    return shape;
  }

  final @Nullable Object value(int column) throws SQLException {
    Object value = cell(shape.position(column));
    wasNull = value == null;
    return value;
  }

  final @Nullable Moment moment(int column) throws SQLException {
    Object value = value(column);
    Moment moment = value == null ? null : Moment.of(value, shape.type(column), shape.mapping());
    wasNull = moment == null;
    return moment;
  }

  private long integer(int column, int bits) throws SQLException {
    Object value = value(column);
    return value == null ? 0 : shape.numbers().integer(value, shape.type(column), bits);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Object value = value(column);
    return value == null || value instanceof String
        ? text(value, column)
        : shape.getter(column).get(this, column);
  }

  @Override
  @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive class.
  public <T> @Nullable T getObject(int column, @Nullable Class<T> type) throws SQLException {
    if (type == null) {
      throw JdbcErrors.illegal("The type must not be null.");
    }
    TypedObjects.Getter getter = TypedObjects.getter(type);
    return value(column) == null ? null : (T) getter.get(this, column);
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    return getObject(column);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return text(value(column), column);
  }

  private @Nullable String text(@Nullable Object value, int column) throws SQLException {
    return value == null ? null : TextReader.string(value, shape.type(column), shape.mapping());
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    Object value = value(column);
    return value != null && shape.numbers().asBoolean(value, shape.type(column));
  }

  @Override
  public byte getByte(int column) throws SQLException {
    Object value = value(column);
    return value == null ? 0 : shape.numbers().asByte(value, shape.type(column));
  }

  @Override
  public short getShort(int column) throws SQLException {
    return (short) integer(column, Short.SIZE);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return (int) integer(column, Integer.SIZE);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return integer(column, Long.SIZE);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    Object value = value(column);
    return value == null ? 0 : shape.numbers().asFloat(value, shape.type(column));
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Object value = value(column);
    return value == null ? 0 : shape.numbers().asDouble(value, shape.type(column));
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    Object value = value(column);
    return value == null ? null : shape.numbers().asDecimal(value, shape.type(column));
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    Object value = value(column);
    if (value instanceof byte[] shared) {
      // The array may be a constant of a cached plan, which the caller must not be able to change.
      return shared.clone();
    }
    if (value != null && shape.columns().get(column - 1).padded()) {
      throw JdbcErrors.unsupported(
          "getBytes of an IF or CASE that merges ZEROFILL or YEAR with DECIMAL. Use getBigDecimal");
    }
    return value == null ? null : SentText.bytes(value, shape.type(column), shape.mapping());
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getDate(column, null);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    Moment moment = moment(column);
    return moment == null ? null : moment.date(calendar);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    Moment moment = moment(column);
    return moment == null ? null : moment.time(calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    Moment moment = moment(column);
    return moment == null ? null : moment.timestamp(calendar);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    if (bytes != null && !TextReader.isString(shape.type(column))) {
      throw TextReader.cannotConvert(shape.type(column), "a stream");
    }
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    return getBinaryStream(column);
  }

  @Deprecated
  @Override
  public @Nullable InputStream getUnicodeStream(int column) throws SQLException {
    throw JdbcErrors.unsupported("getUnicodeStream. Use getCharacterStream");
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    Object value = value(column);
    return value == null
        ? null
        : new StringReader(SentText.string(value, shape.type(column), shape.mapping()));
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new ByteLob(bytes);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return getNClob(column);
  }

  @Override
  public @Nullable NClob getNClob(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new TextLob(text);
  }

  @Override
  public @Nullable URL getURL(int column) throws SQLException {
    String text = getString(column);
    try {
      return text == null ? null : new URL(text);
    } catch (MalformedURLException e) {
      throw JdbcErrors.illegal("Column " + column + " holds a malformed URL.");
    }
  }

  @Override
  public Array getArray(int column) throws SQLException {
    throw JdbcErrors.unsupported("arrays");
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw JdbcErrors.unsupported("references");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw JdbcErrors.unsupported("row ids");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw JdbcErrors.unsupported("SQLXML");
  }
}
