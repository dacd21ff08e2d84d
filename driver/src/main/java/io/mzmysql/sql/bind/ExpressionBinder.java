package io.mzmysql.sql.bind;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Arithmetic;
import io.mzmysql.sql.expr.BinaryLiteral;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Conditionals;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Operators;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Casts;
import io.mzmysql.sql.function.Functions;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.Simplifier;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. Their meaning is the builders' business. */
final class ExpressionBinder {
  private static final int MAX_REPEATED_NODES = 10_000;

  private final Scope scope;
  private final Binding binding;
  private final Predicates predicates;

  ExpressionBinder(Scope scope) {
    this.scope = scope;
    this.binding = scope.environment().binding();
    this.predicates = new Predicates(scope, this);
  }

  Settings settings() {
    return scope.environment().settings();
  }

  JsonPieces jsonPieces() {
    return new JsonPieces(this, scope.environment());
  }

  Instants instants() {
    return binding.instants;
  }

  /** What to sort or partition by, for a value of this clause. */
  Expression sortKey(Expression value) {
    Groups groups = scope.groups();
    return groups == null ? value : groups.sortKey(value);
  }

  Expression bind(Syntax syntax) {
    return binding.wholeTexts.note(syntax, binding.nested(() -> node(syntax)));
  }

  List<Expression> bindAll(List<Syntax> list) {
    // A stream would take several times the stack for each level of nesting.
    var bound = new ArrayList<Expression>(list.size());
    for (Syntax syntax : list) {
      bound.add(bind(syntax));
    }
    return bound;
  }

  /** The arguments of a function, an aggregate or an operator of the name. */
  List<Expression> arguments(String name, List<Syntax> written) {
    List<Expression> bound = bindAll(written);
    for (int i = 0; i < bound.size(); i++) {
      if (written.get(i) instanceof Syntax.Subquery) {
        bound.set(i, MariaDb.ofSubquery(bound.get(i), settings()));
      }
    }
    if (name.contains("JSON") || name.equals("MEMBER OF")) {
      for (int i = 0; i < bound.size(); i++) {
        bound.set(i, JsonOperands.of(written.get(i), bound.get(i)));
      }
    }
    return binding.wholeTexts.checked(name, bound);
  }

  /** The operands of an operation, if the mirror knows what the server makes of them. */
  List<Expression> admit(String operation, List<Expression> operands) {
    return MariaDb.operands(
        operation, "", binding.wholeTexts.compared(operation, operands), settings());
  }

  /** The conditions that must all hold for a row to be kept. */
  List<Expression> conjuncts(Syntax condition) {
    if (condition instanceof Syntax.Operation and && and.operator().equals("AND")) {
      var all = new ArrayList<Expression>();
      and.operands().forEach(operand -> all.addAll(conjuncts(operand)));
      return all;
    }
    boolean mariaDb = settings().dialect().isMariaDb();
    if (mariaDb && condition instanceof Syntax.Operation or && or.operator().equals("OR")) {
      return Simplifier.conjuncts(
          Operators.or(
              or.operands().stream().map(each -> Operators.and(conjuncts(each))).toList()));
    }
    Expression zeroDate =
        mariaDb || scope.clause().equals("where clause")
            ? binding.zeroDates.rewrite(condition, scope)
            : null;
    if (zeroDate != null) {
      return List.of(zeroDate);
    }
    Expression bound =
        condition instanceof Syntax.Quantified any && !any.all()
            ? predicates.matchesAny(any)
            : Operators.condition(bind(condition));
    Syntax exact =
        mariaDb && scope.clause().equals("where clause")
            ? SchemaLookups.exactly(condition, scope)
            : null;
    return exact == null ? Simplifier.conjuncts(bound) : List.of(bound, bind(exact));
  }

  /**
   * An operand that is only compared. A parameter there stays a parameter, so that the plan serves
   * other values. Elsewhere its value may decide a type or match a group key, as a literal's does.
   */
  Expression comparand(Syntax syntax) {
    return syntax instanceof Syntax.Marker marker && scope.filters()
        ? binding.parameter(marker.index())
        : bind(syntax);
  }

  /** The place, from 0, that a number in ORDER BY or GROUP BY stands for; -1 for anything else. */
  int place(Syntax syntax, int count) {
    boolean number =
        syntax instanceof Syntax.Marker
            || (syntax instanceof Syntax.Constant c && c.token().kind() == Token.Kind.INTEGER);
    if (!number
        || !(bind(syntax) instanceof Literal literal
            && literal.type().isInteger()
            && literal.value() instanceof Long place)) {
      return -1;
    }
    if (place < 1 || place > count) {
      throw Errors.unknownColumn(place, scope.clause());
    }
    return place.intValue() - 1;
  }

  /** An operand that will stand in the tree several times, which nesting would multiply. */
  static Expression repeated(Expression operand) {
    if (!Slots.hasAtMost(operand, MAX_REPEATED_NODES)) {
      throw new SqlError(
          1436,
          "54001",
          "An operand of IN, CASE or a row comparison has more than the limit of %d terms. Simplify it."
              .formatted(MAX_REPEATED_NODES));
    }
    return operand;
  }

  Column column(Syntax.Name name) {
    Column column = scope.names().find(name, scope.clause());
    if (column == null) {
      throw Errors.unknownColumn(name, scope.clause());
    }
    return column;
  }

  private Expression node(Syntax syntax) {
    if (syntax instanceof Syntax.Name name) {
      return MariaDb.named(column(name).value(), settings());
    }
    if (syntax instanceof Syntax.Operation operation) {
      Syntax.Constant number = settings().dialect().isMariaDb() ? negatedTwice(operation) : null;
      return number != null ? bind(number) : operation(operation.operator(), operation.operands());
    }
    if (syntax instanceof Syntax.Case choice) {
      return conditional(choice);
    }
    if (syntax instanceof Syntax.Assign assign) {
      return binding.assignments.assign(assign, bind(assign.value()));
    }
    if (syntax instanceof Syntax.Collate collate) {
      Expression text = admit("COLLATE", List.of(bind(collate.value()))).get(0);
      return Collations.collate(text, MariaDb.collation(collate.collation(), text, settings()));
    }
    if (syntax instanceof Syntax.Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (syntax instanceof Syntax.Over over) {
      return window(over);
    }
    if (syntax instanceof Syntax.Call call && call.name().equals("GROUPING")) {
      MariaDb.refuse("GROUPING", settings());
      return groups().grouping(scope.forWindow(scope.clause()).binder().bindAll(call.arguments()));
    }
    Expression bound = literal(syntax);
    bound = bound != null ? bound : new CallBinder(this, scope.environment()).bind(syntax);
    return bound != null ? bound : predicates.bind(syntax);
  }

  /** The number in {@code -(-3)}. MariaDB's parser cancels the signs, so it stays an integer. */
  private static Syntax.@Nullable Constant negatedTwice(Syntax syntax) {
    return negated(negated(syntax)) instanceof Syntax.Constant number
            && number.token().kind() == Token.Kind.INTEGER
        ? number
        : null;
  }

  private static @Nullable Syntax negated(@Nullable Syntax syntax) {
    return syntax instanceof Syntax.Operation minus
            && minus.operator().equals("-")
            && minus.operands().size() == 1
        ? minus.operands().get(0)
        : null;
  }

  private @Nullable Expression literal(Syntax syntax) {
    if (syntax instanceof Syntax.Constant constant) {
      return introduce(constant.characterSet(), constant(constant.token()));
    }
    if (syntax instanceof Syntax.Text text) {
      return introduce(text.characterSet(), Literal.text(text.value(), settings().collation()));
    }
    if (syntax instanceof Syntax.Temporal temporal) {
      var kind = MySqlType.Kind.valueOf(temporal.kind().replace("TIMESTAMP", "DATETIME"));
      return Casts.temporalLiteral(kind, temporal.value(), settings());
    }
    if (syntax instanceof Syntax.Marker marker) {
      return binding.inline(marker.index());
    }
    return syntax instanceof Syntax.Variable variable ? binding.variable(variable) : null;
  }

  private static Expression constant(Token token) {
    return switch (token.kind()) {
      case HEX -> BinaryLiteral.hex(token.bytes());
      case BITS -> BinaryLiteral.bits(token.bytes());
      case WORD ->
          token.is("NULL") ? Literal.NULL : token.is("TRUE") ? Literal.TRUE : Literal.FALSE;
      default -> Literal.number(token.text());
    };
  }

  private Expression introduce(@Nullable String characterSet, Expression literal) {
    return characterSet == null ? literal : Casts.introduce(characterSet, literal, settings());
  }

  private Expression operation(String operator, List<Syntax> written) {
    boolean compares = List.of("BETWEEN", "LIKE", "IS NULL").contains(operator);
    List<Expression> operands =
        admit(
            operator,
            compares
                ? written.stream().map(this::comparand).toList()
                : arguments(operator, written));
    Expression first = operands.get(0);
    return switch (operator) {
      case "AND" -> Operators.and(operands);
      case "OR" -> Operators.or(operands);
      case "XOR" -> xor(operands);
      case "NOT" -> Operators.not(first);
      case "IS NULL" -> Operators.isNull(first);
      case "IS TRUE", "IS FALSE" -> Operators.is(first, operator.equals("IS TRUE"));
      case "BETWEEN" -> Comparisons.between(first, operands.get(1), operands.get(2));
      case "LIKE" ->
          Comparisons.like(
              first, operands.get(1), operands.size() > 2 ? operands.get(2) : null, settings());
      case "+", "-", "*", "/", "%", "DIV" ->
          operands.size() == 1
              ? Operators.negate(first, settings())
              : MariaDb.result(
                  operator,
                  operands,
                  Operators.arithmetic(arithmetic(operator), first, operands.get(1), settings()),
                  settings());
      default -> Functions.call(operator, operands, settings());
    };
  }

  /** Halving keeps the tree shallow. */
  private static Expression xor(List<Expression> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.get(0)
        : Operators.xor(
            xor(operands.subList(0, half)), xor(operands.subList(half, operands.size())));
  }

  private static Arithmetic.Operator arithmetic(String symbol) {
    return Arrays.stream(Arithmetic.Operator.values())
        .filter(operator -> operator.symbol().equals(symbol))
        .findFirst()
        .orElseThrow();
  }

  private Expression conditional(Syntax.Case choice) {
    Expression value = choice.value() == null ? null : repeated(bind(choice.value()));
    List<Expression> whens = bindAll(choice.whens());
    List<Expression> thens = bindAll(choice.thens());
    List<Expression> written =
        choice.otherwise() == null ? thens : concat(thens, List.of(bind(choice.otherwise())));
    List<Expression> branches = admit(MariaDb.MERGE, written);
    thens = branches.subList(0, whens.size());
    Expression otherwise = choice.otherwise() == null ? Literal.NULL : branches.get(whens.size());
    Expression chosen;
    if (value == null) {
      chosen = Conditionals.searched(admit("WHEN", whens), thens, otherwise, settings());
    } else {
      List<Expression> compared = admit("CASE", concat(List.of(value), whens));
      whens = compared.subList(1, compared.size());
      chosen = Conditionals.simple(compared.get(0), whens, thens, otherwise, settings());
    }
    return MariaDb.result(MariaDb.MERGE, branches, chosen, settings());
  }

  static List<Expression> concat(List<Expression> first, List<Expression> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** An aggregate that reads only an enclosing query's columns belongs to that query. */
  private Expression aggregate(Syntax.Aggregate call) {
    Groups groups = scope.groups();
    ExpressionBinder rows = groups == null ? this : groups.rowBinder(scope.clause());
    Expression enclosing =
        scope.environment().outer().aggregate(call, () -> rows.bindAll(call.arguments()));
    return enclosing != null ? enclosing : groups().aggregate(call, rows);
  }

  private Groups groups() {
    if (scope.groups() == null) {
      throw Errors.misplacedAggregate();
    }
    return scope.groups();
  }

  private Expression window(Syntax.Over over) {
    if (scope.windows() == null) {
      String name =
          over.function() instanceof Syntax.Call call
              ? call.name()
              : ((Syntax.Aggregate) over.function()).name();
      throw new SqlError(
          3593,
          "HY000",
          "You cannot use the window function '%s' in this context.'"
              .formatted(name.toLowerCase(Locale.ROOT)));
    }
    return scope.windows().bind(over, scope);
  }
}
