package io.mzmysql.sql.function;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The definitions of functions, by name. */
public final class Registry {
  /** No upper limit on the count of arguments. */
  public static final int MANY = Integer.MAX_VALUE;

  /** Converts the arguments of one call and gives its expression. */
  @FunctionalInterface
  public interface Definition {
    Expression bind(Arguments arguments);
  }

  private record Entry(String name, int least, int most, Definition definition) {}

  private final Map<String, Entry> entries = new HashMap<>();

  Registry() {}

  /** Adds a function under its upper-case name, followed by any synonyms after spaces. */
  public void add(String names, int least, int most, Definition definition) {
    List<String> all = List.of(names.split(" "));
    for (String name : all) {
      if (entries.put(name, new Entry(all.get(0), least, most, definition)) != null) {
        throw new IllegalStateException(name + " is defined twice");
      }
    }
  }

  /** Adds a function with a fixed count of arguments. */
  public void add(String names, int count, Definition definition) {
    add(names, count, count, definition);
  }

  Expression bind(String name, List<Expression> arguments, Settings settings) {
    Entry entry = entries.get(name);
    if (entry == null) {
      throw SqlError.unsupported("the function " + name);
    }
    if (arguments.size() < entry.least || arguments.size() > entry.most) {
      throw new SqlError(
          1582, "42000", "Incorrect parameter count in the call to native function '" + name + "'");
    }
    return entry.definition.bind(new Arguments(entry.name, arguments, settings));
  }

  Set<String> names() {
    return new TreeSet<>(entries.keySet());
  }
}
