package io.mzmysql.jdbc.passthrough;

import java.io.InputStream;
import java.io.Reader;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The setter calls of a query that the mirror has had, kept in case it runs on MySQL. */
final class Parameters {
  private final List<@Nullable Call> unsent = new ArrayList<>();
  private final BitSet onlyOnMysql = new BitSet();

  /** A stream can be read only once, so only one side can have it. */
  static boolean isStream(Call setter) {
    Object value = setter.arguments()[1];
    return value instanceof InputStream || value instanceof Reader;
  }

  /** Keeps a call with its values as they are now: the caller may go on to change them. */
  @SuppressWarnings("JavaUtilDate") // JDBC's dates and times are such.
  void keep(int index, Call setter) {
    @Nullable Object[] arguments = setter.arguments();
    for (int i = 1; i < arguments.length; i++) {
      if (arguments[i] instanceof byte[] bytes) {
        arguments[i] = bytes.clone();
      } else if (arguments[i] instanceof Date date) {
        arguments[i] = date.clone();
      } else if (arguments[i] instanceof Calendar calendar) {
        arguments[i] = calendar.clone();
      }
    }
    put(index, setter);
    onlyOnMysql.clear(index);
  }

  void setOnlyOnMysql(int index) {
    put(index, null);
    onlyOnMysql.set(index);
  }

  boolean needMysql() {
    return !onlyOnMysql.isEmpty();
  }

  void sendTo(Statement mysql) throws SQLException {
    for (Call setter : unsent) {
      if (setter != null) {
        setter.on(mysql);
      }
    }
    unsent.clear();
  }

  void clear() {
    unsent.clear();
    onlyOnMysql.clear();
  }

  private void put(int index, @Nullable Call setter) {
    while (unsent.size() <= index) {
      unsent.add(null);
    }
    unsent.set(index, setter);
  }
}
