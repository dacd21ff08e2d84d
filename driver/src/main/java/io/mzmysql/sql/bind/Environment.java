package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a query sees around itself.
 *
 * @param alwaysFinal whether FINAL applies to every table, as it does inside {@code view FINAL}
 * @param outer the columns of the enclosing queries
 * @param commonTables the tables of the enclosing WITH clauses, by folded name
 */
record Environment(
    Binding binding,
    @Nullable String database,
    Settings settings,
    boolean alwaysFinal,
    Names outer,
    Map<String, CommonTable> commonTables) {

  /** A table of a WITH clause. Each reference to it gets slots of its own. */
  interface CommonTable {
    From reference(String alias, boolean optional);
  }

  /** An ENUM or SET that has passed through a function or a subquery is only its text. */
  Expression unlabelled(Expression value) {
    return value.type().isLabelled() ? Conversions.string(value, settings) : value;
  }

  Environment within(Names enclosing) {
    return new Environment(binding, database, settings, alwaysFinal, enclosing, commonTables);
  }

  /** On MariaDB, a derived or WITH table does not see the queries around it. */
  Environment forDerivedTable() {
    return settings.dialect().isMariaDb() ? within(Names.NONE) : this;
  }

  Environment with(String name, CommonTable table) {
    var more = new HashMap<>(commonTables);
    more.put(binding.fold(name), table);
    return new Environment(binding, database, settings, alwaysFinal, outer, more);
  }
}
