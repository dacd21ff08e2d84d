package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Syntax.Name;
import io.mzmysql.sql.parse.TableSyntax;
import io.mzmysql.sql.parse.TableSyntax.Side;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Binds a FROM clause: its joins, and which columns they let later names see. */
final class FromBinder {
  /** MySQL's limit. */
  private static final int MAX_TABLES = 61;

  private static final String CLAUSE = "from clause";

  private final Environment environment;

  FromBinder(Environment environment) {
    this.environment = environment;
  }

  From bind(TableSyntax syntax) {
    return bind(syntax, Names.NONE, false);
  }

  /**
   * Binds a part of the clause.
   *
   * @param preceding what LATERAL and JSON_TABLE may refer to
   * @param optional whether an outer join may fill this part with NULLs
   */
  private From bind(TableSyntax syntax, Names preceding, boolean optional) {
    if (syntax instanceof TableSyntax.Join join) {
      return environment.binding().nested(() -> join(join, preceding, optional));
    }
    if (syntax instanceof TableSyntax.Parenthesized group) {
      return bind(group.inner(), preceding, optional);
    }
    if (syntax instanceof TableSyntax.Derived derived) {
      Environment inner =
          derived.lateral()
              ? environment.within(preceding.orElse(environment.outer()))
              : environment.forDerivedTable();
      Rows rows =
          environment
              .binding()
              .assignments
              .derived(derived, new QueryBinder(inner).bind(derived.query()));
      return new DerivedTable(environment.binding(), rows, derived.columns())
          .as(derived.alias(), optional);
    }
    if (syntax instanceof TableSyntax.JsonTable table) {
      MariaDb.refuse("JSON_TABLE", environment.settings());
      return JsonTable.bind(
          table, Scope.plain(environment, "a table function argument", preceding));
    }
    return new TableBinder(environment, (TableSyntax.Named) syntax).bind(optional);
  }

  private From join(TableSyntax.Join syntax, Names preceding, boolean optional) {
    Side outer = syntax.outer();
    From left = bind(syntax.left(), preceding, optional || outer == Side.RIGHT);
    Names lateral = outer == Side.RIGHT ? preceding : left.orElse(preceding);
    From right = bind(syntax.right(), lateral, optional || outer == Side.LEFT);
    List<String> common = commonNames(syntax, outer == Side.RIGHT ? right : left, left, right);
    var conditions = new ArrayList<Expression>();
    for (String name : common) {
      conditions.add(
          Comparisons.compare(
              Comparison.Operator.EQUAL, column(left, name).value(), column(right, name).value()));
    }
    if (syntax.on() != null) {
      Scope scope = Scope.plain(environment, "on clause", both(left, right));
      conditions.addAll(scope.binder().conjuncts(syntax.on()));
    }
    From shownLeft = outer == Side.RIGHT ? left.nullable() : left;
    From shownRight = outer == Side.LEFT ? right.nullable() : right;
    From all = both(shownLeft, shownRight);
    List<Column> columns = all.columns();
    if (syntax.natural() || !common.isEmpty()) {
      columns =
          outer == Side.RIGHT
              ? coalesced(shownRight, shownLeft, common)
              : coalesced(shownLeft, shownRight, common);
    }
    return new From(
        all.sources(),
        columns,
        () -> rows(outer, left.join().get(), right.join().get(), conditions));
  }

  private static Join rows(Side outer, Join left, Join right, List<Expression> conditions) {
    return switch (outer) {
      case NEITHER -> left.with(right).where(conditions);
      case LEFT -> left.with(optional(right.where(conditions)));
      case RIGHT -> right.with(optional(left.where(conditions)));
    };
  }

  private static Join optional(Join side) {
    return new Join(List.of(new Member(side, true)), List.of());
  }

  private static From both(From left, From right) {
    for (From.Source added : right.sources()) {
      String alias = added.aliases().get(0);
      if (left.sources().stream().anyMatch(source -> source.isNamed(added.database(), alias))) {
        throw Errors.notUnique(alias);
      }
    }
    List<From.Source> sources = concat(left.sources(), right.sources());
    if (sources.size() > MAX_TABLES) {
      throw new SqlError(
          1116,
          "HY000",
          "Too many tables; MySQL can only use %d tables in a join".formatted(MAX_TABLES));
    }
    return new From(sources, concat(left.columns(), right.columns()), left.join());
  }

  private static List<String> commonNames(
      TableSyntax.Join syntax, From first, From left, From right) {
    if (!syntax.natural()) {
      return syntax.using();
    }
    return first.columns().stream()
        .map(Column::name)
        .filter(name -> shows(left, name) && shows(right, name))
        .toList();
  }

  private static boolean shows(From side, String name) {
    return side.candidates(new Name(null, null, name)).stream().anyMatch(Column::visible);
  }

  private static Column column(From side, String name) {
    Column column = side.find(new Name(null, null, name), CLAUSE);
    if (column == null) {
      throw Errors.unknownColumn(name, CLAUSE);
    }
    return column;
  }

  /** The common columns once, from the side whose rows are all kept, then the others. */
  private static List<Column> coalesced(From first, From second, List<String> common) {
    var columns = new ArrayList<Column>();
    first.columns().stream().filter(c -> isAmong(c, common)).forEach(columns::add);
    for (From side : List.of(first, second)) {
      side.columns().stream().filter(c -> !isAmong(c, common)).forEach(columns::add);
    }
    return columns;
  }

  private static boolean isAmong(Column column, List<String> names) {
    return names.stream().anyMatch(column::isNamed);
  }

  private static <T> List<T> concat(List<T> a, List<T> b) {
    return Stream.concat(a.stream(), b.stream()).toList();
  }
}
