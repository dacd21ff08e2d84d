package io.mzmysql.jdbc.passthrough;

import io.mzmysql.jdbc.error.JdbcErrors;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC object that stands before those of the two sides. It unwraps only to itself, because a
 * statement made behind it would go unrouted.
 */
abstract class Facade<T> implements InvocationHandler {
  private static final Object[] NO_ARGUMENTS = {};

  private final T self;

  Facade(Class<? extends T> type) {
    self =
        type.cast(
            Proxy.newProxyInstance(Facade.class.getClassLoader(), new Class<?>[] {type}, this));
  }

  /** The object that the application holds. */
  final T self() {
    return self;
  }

  abstract @Nullable Object handle(Call call) throws SQLException;

  @Override
  public final @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws SQLException {
    var call = new Call(method, arguments == null ? NO_ARGUMENTS : arguments);
    return switch (method.getName()) {
      case "equals" -> proxy == call.arguments()[0];
      case "hashCode" -> System.identityHashCode(proxy);
      case "isWrapperFor" -> isOf(call);
      case "unwrap" -> {
        if (!isOf(call)) {
          throw JdbcErrors.illegal("Unable to unwrap to " + call.arguments()[0] + ".");
        }
        yield proxy;
      }
      default -> handle(call);
    };
  }

  private boolean isOf(Call call) {
    return Objects.requireNonNull(call.first(Class.class)).isInstance(self);
  }
}
