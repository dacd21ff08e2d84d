package io.mzmysql.sql.bind;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.sql.ResultColumn.Origin;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.QuerySyntax;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.Syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The items of a SELECT, with {@code *} expanded, and how other clauses find them by name. */
final class SelectList {
  /**
   * One item: a column of the FROM clause, an expression, or both.
   *
   * @param syntax null for a column that {@code *} stands for
   * @param column null unless the item is just a column of the FROM clause
   */
  record Item(int place, String label, @Nullable Syntax syntax, @Nullable Column column) {
    Expression bind(Supplier<ExpressionBinder> binder, Function<Column, Expression> reader) {
      return column != null ? reader.apply(column) : binder.get().bind(requireNonNull(syntax));
    }

    @Nullable Origin origin() {
      return column == null ? null : column.origin();
    }

    private boolean isSameAs(Item other) {
      return (column != null && other.column != null)
          ? column.value().equals(other.column.value())
          : syntax != null && syntax.equals(other.syntax);
    }
  }

  private final From from;
  private final List<Item> items = new ArrayList<>();

  SelectList(List<QuerySyntax.Item> written, From from) {
    this.from = from;
    for (QuerySyntax.Item item : written) {
      if (item instanceof QuerySyntax.Labelled labelled) {
        add(labelled);
      } else {
        expand((QuerySyntax.Star) item);
      }
    }
  }

  List<Item> items() {
    return items;
  }

  /** The item that has this label, or else that is the column of this name. */
  @Nullable Item find(Name name, String clause) {
    List<Item> found =
        name.table() != null
            ? List.of()
            : items.stream().filter(item -> NameCase.same(item.label, name.column())).toList();
    if (found.isEmpty()) {
      found = items.stream().filter(item -> isColumn(item, name)).toList();
    }
    for (Item other : found) {
      if (!other.isSameAs(found.get(0))) {
        throw Errors.ambiguous(name, clause);
      }
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private boolean isColumn(Item item, Name name) {
    Column column = item.column;
    return column != null
        && column.isNamed(name.column())
        && from.candidates(name).stream().anyMatch(each -> each.value().equals(column.value()));
  }

  private void add(QuerySyntax.Labelled item) {
    Column column = item.value() instanceof Name name ? from.find(name, "field list") : null;
    boolean respelled = column != null && column.keepsSpelling() && !item.aliased();
    String label = column != null && respelled ? column.name() : item.label();
    items.add(new Item(items.size(), label, item.value(), column));
  }

  private void expand(QuerySyntax.Star star) {
    List<Column> columns = from.columnsOf(star.database(), star.table()).toList();
    if (columns.isEmpty()) {
      throw star.table() == null
          ? new SqlError(1096, "HY000", "No tables used")
          : new SqlError(1051, "42S02", "Unknown table '%s'".formatted(star.table()));
    }
    for (Column column : columns) {
      if (column.visible()) {
        items.add(new Item(items.size(), column.name(), null, column));
      }
    }
  }
}
