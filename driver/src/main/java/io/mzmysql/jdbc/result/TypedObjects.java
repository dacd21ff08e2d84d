package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The classes that {@code getObject} can give, each with the way to read it. */
final class TypedObjects {
  private static final Map<Class<?>, Getter> GETTERS = new HashMap<>();

  /** Reads a column that is not NULL. */
  interface Getter {
    @Nullable Object get(ValueGetters row, int column) throws SQLException;
  }

  private interface MomentForm {
    Object of(Moment moment) throws SQLException;
  }

  static {
    GETTERS.put(Object.class, ValueGetters::getObject);
    GETTERS.put(String.class, ValueGetters::getString);
    GETTERS.put(BigDecimal.class, ValueGetters::getBigDecimal);
    GETTERS.put(BigInteger.class, TypedObjects::bigInteger);
    GETTERS.put(byte[].class, ValueGetters::getBytes);
    GETTERS.put(Blob.class, ValueGetters::getBlob);
    GETTERS.put(Clob.class, ValueGetters::getClob);
    GETTERS.put(NClob.class, ValueGetters::getNClob);
    GETTERS.put(URL.class, ValueGetters::getURL);
    GETTERS.put(UUID.class, TypedObjects::uuid);
    primitive(boolean.class, ValueGetters::getBoolean);
    primitive(byte.class, ValueGetters::getByte);
    primitive(short.class, ValueGetters::getShort);
    primitive(int.class, ValueGetters::getInt);
    primitive(long.class, ValueGetters::getLong);
    primitive(float.class, ValueGetters::getFloat);
    primitive(double.class, ValueGetters::getDouble);
    temporal(Date.class, moment -> moment.date(null));
    temporal(Time.class, moment -> moment.time(null));
    temporal(Timestamp.class, moment -> moment.timestamp(null));
    temporal(
        java.util.Date.class, moment -> java.util.Date.from(moment.timestamp(null).toInstant()));
    temporal(Calendar.class, Moment::calendar);
    temporal(LocalDate.class, Moment::localDate);
    temporal(LocalTime.class, Moment::localTime);
    temporal(LocalDateTime.class, Moment::localDateTime);
    temporal(ZonedDateTime.class, Moment::zoned);
    temporal(OffsetDateTime.class, moment -> moment.zoned().toOffsetDateTime());
    temporal(Instant.class, moment -> moment.zoned().toInstant());
    temporal(OffsetTime.class, TypedObjects::offsetTime);
    temporal(Duration.class, Moment::duration);
  }

  private TypedObjects() {}

  static Getter getter(Class<?> type) throws SQLException {
    Getter getter = GETTERS.get(type);
    if (getter == null) {
      throw JdbcErrors.illegal("Conversion not supported for type " + type.getName());
    }
    return getter;
  }

  private static void primitive(Class<?> type, Getter getter) {
    GETTERS.put(type, getter);
    GETTERS.put(MethodType.methodType(type).wrap().returnType(), getter);
  }

  private static void temporal(Class<?> type, MomentForm form) {
    GETTERS.put(
        type,
        (row, column) -> {
          Moment moment = row.moment(column);
          return moment == null ? null : form.of(moment);
        });
  }

  private static OffsetTime offsetTime(Moment moment) throws SQLException {
    int rawMillis = moment.mapping().local().zone().getRawOffset();
    return moment.localTime().atOffset(ZoneOffset.ofTotalSeconds(rawMillis / 1000));
  }

  private static @Nullable BigInteger bigInteger(ValueGetters row, int column) throws SQLException {
    String text = row.getString(column);
    try {
      return text == null ? null : new BigInteger(text);
    } catch (NumberFormatException e) {
      throw JdbcErrors.illegal("Bad format for BigInteger in column " + column + ".");
    }
  }

  private static @Nullable UUID uuid(ValueGetters row, int column) throws SQLException {
    Object value = row.value(column);
    MySqlType type = row.shape().type(column);
    if (value == null) {
      return null;
    }
    if (value instanceof byte[] bytes && bytes.length == 2 * Long.BYTES) {
      ByteBuffer halves = ByteBuffer.wrap(bytes);
      return new UUID(halves.getLong(), halves.getLong());
    }
    String text = ValueText.of(value, type);
    try {
      return UUID.fromString(text);
    } catch (IllegalArgumentException e) {
      throw TextReader.cannotRead(text, "a UUID");
    }
  }
}
