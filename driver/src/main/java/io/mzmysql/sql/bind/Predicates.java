package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparison.Operator;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conditionals;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Parameter;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.QuerySyntax;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Simplifier;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds what may work on whole rows: comparisons, IN and subqueries. */
final class Predicates {
  private final Scope scope;
  private final ExpressionBinder binder;

  Predicates(Scope scope, ExpressionBinder binder) {
    this.scope = scope;
    this.binder = binder;
  }

  Expression bind(Syntax syntax) {
    if (syntax instanceof Syntax.Comparison test) {
      List<Expression> left = row(test.left());
      List<Expression> right = row(test.right());
      // Whether a number is compared as a date, or text as a time, depends on its value.
      if (left.get(0).type().isTemporal()
          && right.size() == 1
          && right.get(0) instanceof Parameter given
          && (given.type().isInteger() || left.get(0).type().kind() == MySqlType.Kind.TIME)) {
        right = List.of(scope.environment().binding().inline(given.index()));
      }
      if (left.size() == 1 && right.size() == 1) {
        return pair(
            operator(test.operator()),
            JsonOperands.beside(right.get(0), test.left(), left.get(0)),
            JsonOperands.beside(left.get(0), test.right(), right.get(0)));
      }
      return compare(operator(test.operator()), left, right);
    }
    if (syntax instanceof Syntax.In in) {
      return in(repeated(in.value()), in.list().stream().map(this::row).toList());
    }
    if (syntax instanceof Syntax.Quantified quantified) {
      Expression any = quantify(quantified, false);
      return quantified.all() ? Operators.not(any) : any;
    }
    if (syntax instanceof Syntax.Exists exists) {
      var inner = new Inner(exists.query());
      return inner.exists(inner.rows.asJoin());
    }
    return single(row(syntax));
  }

  /** ANY where only truth counts, so that NULL need not be told from false. */
  Expression matchesAny(Syntax.Quantified any) {
    return quantify(any, true);
  }

  /**
   * In HAVING, MySQL 8.0 may round the quotients of a subquery before it takes their least or
   * greatest. The answer stands only where that makes no difference.
   */
  private Expression quantify(Syntax.Quantified syntax, boolean filters) {
    var exact = new Quantifier(syntax, filters, false);
    if (!exact.mayRound) {
      return exact.answer();
    }
    Expression rounded = new Quantifier(syntax, filters, true).answer();
    return new Arguments("agreed", List.of(exact.answer(), rounded), binder.settings())
        .seesNulls()
        .returns(
            MySqlType.BOOLEAN,
            v -> {
              if (!Objects.equals(v.get(0), v.get(1))) {
                throw SqlError.unsupported(
                    "ANY or ALL in HAVING that depends on the hidden digits of a quotient, on MySQL 8.0");
              }
              return v.get(0);
            });
  }

  private List<Expression> row(Syntax syntax) {
    if (syntax instanceof Syntax.Row row) {
      return row.values().stream().flatMap(value -> repeated(value).stream()).toList();
    }
    if (syntax instanceof Syntax.Subquery subquery) {
      var inner = new Inner(subquery.query());
      return inner.rows.values().stream().map(inner::scalar).toList();
    }
    return List.of(binder.comparand(syntax));
  }

  private List<Expression> repeated(Syntax syntax) {
    return row(syntax).stream().map(ExpressionBinder::repeated).toList();
  }

  private static Expression single(List<Expression> row) {
    if (row.size() != 1) {
      throw Errors.operandColumns(1);
    }
    return row.get(0);
  }

  private static Operator operator(String symbol) {
    return Arrays.stream(Operator.values())
        .filter(operator -> operator.symbol().equals(symbol))
        .findFirst()
        .orElseThrow();
  }

  private Expression in(List<Expression> value, List<List<Expression>> list) {
    if (value.size() > 1) {
      return Operators.or(list.stream().map(item -> compare(Operator.EQUAL, value, item)).toList());
    }
    List<Expression> items = list.stream().map(Predicates::single).toList();
    List<Expression> all = binder.admit("IN", ExpressionBinder.concat(value, items));
    if (items.size() == 1) {
      all = MariaDb.equated(all, binder.settings());
    }
    return Comparisons.in(all.get(0), all.subList(1, all.size()));
  }

  private Expression pair(Operator operator, Expression left, Expression right) {
    List<Expression> both = binder.admit(MariaDb.COMPARISON, List.of(left, right));
    if (operator == Operator.EQUAL || operator == Operator.NULL_SAFE_EQUAL) {
      both = MariaDb.equated(both, binder.settings());
    }
    return Comparisons.compare(operator, both.get(0), both.get(1));
  }

  private Expression compare(Operator operator, List<Expression> a, List<Expression> b) {
    if (a.size() != b.size()) {
      throw Errors.operandColumns(a.size());
    }
    if (a.size() == 1) {
      return pair(operator, a.get(0), b.get(0));
    }
    return switch (operator) {
      case EQUAL, NULL_SAFE_EQUAL -> Operators.and(pairwise(operator, a, b));
      case NOT_EQUAL -> Operators.or(pairwise(operator, a, b));
      case LESS, LESS_OR_EQUAL -> inOrder(Operator.LESS, Operator.LESS_OR_EQUAL, operator, a, b);
      case GREATER, GREATER_OR_EQUAL ->
          inOrder(Operator.GREATER, Operator.GREATER_OR_EQUAL, operator, a, b);
    };
  }

  private List<Expression> pairwise(Operator operator, List<Expression> a, List<Expression> b) {
    return IntStream.range(0, a.size()).mapToObj(i -> pair(operator, a.get(i), b.get(i))).toList();
  }

  /** The first unequal pair decides. The extra test on the first pair lets an index serve it. */
  private Expression inOrder(
      Operator strict, Operator loose, Operator last, List<Expression> a, List<Expression> b) {
    List<Expression> equal = pairwise(Operator.EQUAL, a, b);
    var ways = new ArrayList<Expression>();
    for (int i = 0; i < a.size(); i++) {
      var way = new ArrayList<>(equal.subList(0, i));
      way.add(pair(i == a.size() - 1 ? last : strict, a.get(i), b.get(i)));
      ways.add(Operators.and(way));
    }
    return Operators.and(List.of(pair(loose, a.get(0), b.get(0)), Operators.or(ways)));
  }

  /** A subquery, with the values that it takes from the enclosing query. */
  private final class Inner implements Names {
    private final Map<Expression, Definition> imports = new LinkedHashMap<>();
    final Rows rows;
    private boolean inAggregate;

    Inner(QuerySyntax query) {
      rows = new QueryBinder(scope.environment().within(this)).bind(query);
    }

    @Override
    public @Nullable Column find(Syntax.Name name, String clause) {
      Column column = scope.nested().find(name, clause);
      if (column == null && inAggregate && scope.groups() != null) {
        // Only within an aggregate does HAVING see the columns that are not selected.
        column = scope.groups().rowNames().find(name, clause);
      }
      return column == null ? null : column.map(this::imported);
    }

    @Override
    public @Nullable Expression aggregate(
        Syntax.Aggregate call, Supplier<List<Expression>> arguments) {
      if (scope.groups() == null) {
        return null;
      }
      inAggregate = true;
      BitSet reads = Slots.read(arguments.get());
      inAggregate = false;
      BitSet own = Slots.read(Definition.slots(List.copyOf(imports.values())));
      return !reads.isEmpty() && Slots.containsAll(own, reads) ? imported(binder.bind(call)) : null;
    }

    Expression imported(Expression value) {
      if (value instanceof Rounded && !value.constant()) {
        return InnerDigits.through(value, this::imported);
      }
      return value.constant()
          ? value
          : imports.computeIfAbsent(value, scope.environment().binding()::define).slot();
    }

    Expression exists(Join join) {
      return Subquery.exists(List.copyOf(imports.values()), join);
    }

    Expression scalar(Expression value) {
      List<Definition> offered = List.copyOf(imports.values());
      return rows.isConstant()
          ? value
          : InnerDigits.through(
              scope.environment().unlabelled(value),
              each -> Subquery.scalar(offered, rows.relation(), each));
    }
  }

  /** ANY is true if the test holds for some row, or else NULL if it is NULL for some row. */
  private final class Quantifier {
    private final Inner inner;
    private final Join rows;
    private final Expression test;
    private final boolean filters;
    private final boolean mayRound;
    private final boolean ranksInUnion;

    /** For ALL, the test is the opposite one. MySQL joins a simple subquery that only filters. */
    Quantifier(Syntax.Quantified syntax, boolean filters, boolean rounds) {
      this.filters = filters;
      if (syntax.query().limit() != null && syntax.query().body() instanceof QuerySyntax.Select) {
        MariaDb.refuse("LIMIT in the subquery of IN, ANY or ALL", binder.settings());
      }
      List<Expression> outer = repeated(syntax.left());
      inner = new Inner(syntax.query());
      Operator operator = operator(syntax.operator());
      boolean membership = operator == (syntax.all() ? Operator.NOT_EQUAL : Operator.EQUAL);
      if (outer.size() > 1 && !membership) {
        throw Errors.operandColumns(1);
      }
      // A join that does not depend on the outer row is run once and kept, not run for each.
      Join join = inner.rows.asJoin();
      rows = join.members().size() > 1 && Slots.free(join).isEmpty() ? Join.of(join) : join;
      // For many outer rows, MySQL puts the subquery of an IN into a temporary table.
      boolean inTable =
          membership
              && inner.imports.isEmpty()
              && !(filters && inner.rows.mergeable())
              && !inner.rows.isConstant()
              && !outer.stream().allMatch(Expression::constant);
      List<Expression> right =
          inner.rows.values().stream()
              .map(value -> inTable || rounds ? Conversions.withoutInnerDigits(value) : value)
              .toList();
      List<Expression> left = outer.stream().map(inner::imported).toList();
      test = compare(syntax.all() ? opposite(operator) : operator, left, right);
      Dialect dialect = binder.settings().dialect();
      for (int i = 0; i < right.size(); i++) {
        JsonOperands.requireComparable(left.get(i), right.get(i), inner.rows, dialect);
      }
      ranksInUnion = !membership && syntax.query().body() instanceof QuerySyntax.SetOperation;
      mayRound =
          dialect == Dialect.MYSQL_8_0
              && !membership
              && scope.clause().equals("having clause")
              && !inner.rows.mergeable()
              && Conversions.hasInnerScale(right.get(0));
    }

    Expression answer() {
      if (filters) {
        return matches();
      }
      boolean computesDates =
          !inner.rows.mergeable()
              && inner.rows.values().stream()
                  .anyMatch(value -> value.type().isTemporal() && value.nullable());
      boolean doubtful = binder.settings().dialect().isMariaDb() && (computesDates || ranksInUnion);
      return doubtful ? MariaDb.known(any(), binder.settings()) : any();
    }

    private Expression matches() {
      return inner.exists(likeliest().where(Simplifier.conjuncts(test)));
    }

    /** If any row passes a test of order, the least or the greatest does. */
    private Join likeliest() {
      if (!(test instanceof Comparison pair)
          || pair.operator().holds(-1) == pair.operator().holds(1)
          || !Slots.containsAll(Slots.defined(rows), Slots.read(pair.right()))
          || !Slots.free(rows).isEmpty()) {
        return rows;
      }
      Join present = rows.where(List.of(Operators.not(Operators.isNull(pair.right()))));
      var sorted =
          new Relation.Sort(
              present, List.of(new OrderKey(pair.right(), pair.operator().holds(-1))));
      return Join.of(new Relation.Limit(sorted, Literal.of(0), Literal.of(1)));
    }

    private Expression any() {
      if (!test.nullable()) {
        return matches();
      }
      return Conditionals.searched(
          List.of(matches(), unknown()),
          List.of(Literal.TRUE, Literal.NULL),
          Literal.FALSE,
          binder.settings());
    }

    /** A NULL on either side is looked for apart, so that the inner side is searched only once. */
    private Expression unknown() {
      List<Expression> pairs = Simplifier.conjuncts(test);
      var nulls = new ArrayList<>(pairs.stream().filter(pair -> !pair.nullable()).toList());
      nulls.add(Operators.isNull(test));
      Expression found = inner.exists(rows.where(nulls));
      if (!pairs.stream().allMatch(Comparison.class::isInstance)) {
        return found;
      }
      Expression outerIsNull = inner.exists(Join.ONE_ROW.where(anyNull(pairs, 0)));
      Expression innerHasNull = inner.exists(rows.where(anyNull(pairs, 1)));
      return pairs.size() == 1
          ? Operators.or(
              List.of(innerHasNull, Operators.and(List.of(outerIsNull, inner.exists(rows)))))
          : Operators.and(List.of(Operators.or(List.of(outerIsNull, innerHasNull)), found));
    }

    private static List<Expression> anyNull(List<Expression> pairs, int side) {
      return List.of(
          Operators.or(
              pairs.stream().map(pair -> Operators.isNull(pair.children().get(side))).toList()));
    }

    private static Operator opposite(Operator operator) {
      return switch (operator) {
        case EQUAL, NULL_SAFE_EQUAL -> Operator.NOT_EQUAL;
        case NOT_EQUAL -> Operator.EQUAL;
        case LESS -> Operator.GREATER_OR_EQUAL;
        case LESS_OR_EQUAL -> Operator.GREATER;
        case GREATER -> Operator.LESS_OR_EQUAL;
        case GREATER_OR_EQUAL -> Operator.LESS;
      };
    }
  }
}
