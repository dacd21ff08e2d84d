package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * Gives a prepared statement the type of a callable one. All that {@link CallableStatement} adds is
 * OUT and named parameters, which the mirror's procedures do not have.
 */
public final class Calls {
  private Calls() {}

  public static CallableStatement of(PreparedStatement statement) {
    return (CallableStatement)
        Proxy.newProxyInstance(
            Calls.class.getClassLoader(),
            new Class<?>[] {CallableStatement.class},
            (proxy, method, arguments) ->
                method.getName().equals("equals")
                    ? proxy == arguments[0]
                    : forward(statement, method, arguments));
  }

  private static @Nullable Object forward(
      PreparedStatement statement, Method method, Object @Nullable [] arguments) throws Throwable {
    if (method.getDeclaringClass() == CallableStatement.class) {
      throw JdbcErrors.unsupported("OUT parameters and named parameters");
    }
    try {
      return method.invoke(statement, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
