package io.mzmysql.jdbc.passthrough;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of a JDBC method, which can be made on either side, now or later. */
record Call(Method method, @Nullable Object[] arguments) {
  String name() {
    return method.getName();
  }

  /** The first argument, if it is of this type. */
  <T> @Nullable T first(Class<T> type) {
    return arguments.length > 0 && type.isInstance(arguments[0]) ? type.cast(arguments[0]) : null;
  }

  @Nullable Object on(Object target) throws SQLException {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) e.getTargetException();
    } catch (IllegalAccessException e) {
      throw new LinkageError("JDBC's methods are public", e);
    }
  }

  /** Makes a call that always gives an object. */
  <T> T on(Object target, Class<T> result) throws SQLException {
    return result.cast(Objects.requireNonNull(on(target)));
  }
}
