package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.QuerySyntax;
import io.mzmysql.sql.parse.QuerySyntax.Body;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a query: its WITH, its body, and the ORDER BY and LIMIT around that. */
final class QueryBinder {
  private final Environment environment;

  QueryBinder(Environment environment) {
    this.environment = environment;
  }

  Rows bind(QuerySyntax query) {
    return environment
        .binding()
        .nested(4, () -> new QueryBinder(declare(query.with())).bind(query.body(), query));
  }

  Rows bind(Body body) {
    return bind(new QuerySyntax(List.of(), body, List.of(), null));
  }

  /** This environment, with the tables of a WITH clause. */
  Environment declare(List<QuerySyntax.CommonTable> tables) {
    Environment declared = environment;
    var names = new HashSet<String>();
    for (QuerySyntax.CommonTable table : tables) {
      if (!names.add(environment.binding().fold(table.name()))) {
        throw Errors.notUnique(table.name());
      }
      declared = declared.with(table.name(), new CommonTableBinder(declared, table));
    }
    return declared;
  }

  private Rows bind(Body body, QuerySyntax query) {
    Rows rows =
        body instanceof QuerySyntax.Select select
            ? new SelectBinder(environment, select).bind(query.order())
            : ordered(unordered(body), query.order());
    if (body instanceof QuerySyntax.Select select
        && select.distinct()
        && query.limit() != null
        && query.limit().offset() != null
        && rows.values().stream().allMatch(Expression::constant)) {
      MariaDb.refuse("an offset into the DISTINCT of constants", environment.settings());
    }
    return limited(rows, query.limit());
  }

  private Rows unordered(Body body) {
    var operations = new SetOperations(environment);
    if (body instanceof QuerySyntax.Nested nested) {
      return bind(nested.query());
    }
    if (body instanceof QuerySyntax.Values values) {
      return operations.unionAll(values.rows().stream().map(this::row).toList());
    }
    var operation = (QuerySyntax.SetOperation) body;
    List<Rows> operands = operation.operands().stream().map(this::bind).toList();
    return operations.apply(operation.operator(), operation.all(), operands);
  }

  private Rows row(List<Syntax> values) {
    ExpressionBinder binder = Scope.plain(environment, "field list", Names.NONE).binder();
    var columns = new ArrayList<Column>();
    values.forEach(value -> columns.add(Column.of("column_" + columns.size(), binder.bind(value))));
    return new Rows(Join.ONE_ROW, columns, false);
  }

  /** An ORDER BY after a set operation or parentheses sees only the result's columns. */
  private Rows ordered(Rows rows, List<Syntax.Order> order) {
    if (order.isEmpty()) {
      return rows;
    }
    environment.binding().zeroDates.stores(true);
    var result = new From(List.of(), rows.columns(), rows::asJoin);
    ExpressionBinder binder = Scope.plain(environment, "order clause", result).binder();
    var keys = new ArrayList<OrderKey>();
    for (Syntax.Order item : order) {
      int place = binder.place(item.value(), rows.columns().size());
      Expression value = place < 0 ? binder.bind(item.value()) : rows.columns().get(place).value();
      keys.add(new OrderKey(binder.instants().key(value), item.descending()));
    }
    return new Rows(new Relation.Sort(rows.relation(), JsonOrder.of(keys)), rows.columns(), false);
  }

  Rows limited(Rows rows, QuerySyntax.@Nullable Limit limit) {
    if (limit == null) {
      return rows;
    }
    Expression offset = limit.offset() == null ? Literal.of(0) : count(limit.offset());
    return new Rows(
        new Relation.Limit(rows.relation(), offset, count(limit.count())), rows.columns(), false);
  }

  private Expression count(Syntax syntax) {
    Expression count = Scope.plain(environment, "limit", Names.NONE).binder().comparand(syntax);
    boolean unset = syntax instanceof Syntax.Marker && count.nullable();
    if (!count.type().isInteger() && !unset) {
      throw new SqlError(
          1064, "42000", "You have an error in your SQL syntax; LIMIT takes integers");
    }
    return count;
  }
}
