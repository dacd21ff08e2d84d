package io.mzmysql.sql.function;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.function.json.JsonFunctions;
import io.mzmysql.sql.function.spatial.SpatialFunctions;
import io.mzmysql.sql.function.string.StringFunctions;
import io.mzmysql.sql.function.time.TimeFunctions;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds scalar functions by name. */
public final class Functions {
  /** Built on the first call, so that a statement with no function does not pay for it. */
  private static final class Builtin {
    static final Registry REGISTRY = new Registry();

    static {
      ConditionalFunctions.register(REGISTRY);
      NumericFunctions.register(REGISTRY);
      RoundingFunctions.register(REGISTRY);
      BitFunctions.register(REGISTRY);
      InformationFunctions.register(REGISTRY);
      SpatialFunctions.register(REGISTRY);
      TimeFunctions.register(REGISTRY);
      StringFunctions.register(REGISTRY);
      JsonFunctions.register(REGISTRY);
    }
  }

  private Functions() {}

  /**
   * Binds a call. The name is in any letter case; the bit operators go by their symbols, and
   * special syntax by its keywords, such as {@code TRIM LEADING}.
   *
   * @throws SqlError if there is no such function, or the arguments do not suit it
   */
  public static Expression call(String name, List<Expression> arguments, Settings settings) {
    return Builtin.REGISTRY.bind(
        name.toUpperCase(Locale.ROOT).replace(' ', '-'), arguments, settings);
  }

  /** The names of all functions, in upper case and in order. */
  public static Set<String> names() {
    return Builtin.REGISTRY.names();
  }
}
