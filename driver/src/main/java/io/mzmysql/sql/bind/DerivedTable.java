package io.mzmysql.sql.bind;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.sql.ResultColumn.Origin;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Rounded;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.Projection;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.sql.tree.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query used as a table: in a FROM clause, a WITH or a view. A simple one is merged into the
 * enclosing join, so that the enclosing conditions reach its tables' indexes.
 */
final class DerivedTable {
  private final Binding binding;
  private final Rows rows;
  private final List<String> names;

  /** The names, unless there are none, replace those of the query's columns. */
  DerivedTable(Binding binding, Rows rows, List<String> names) {
    this.binding = binding;
    this.rows = rows;
    this.names = names.isEmpty() ? rows.columns().stream().map(Column::name).toList() : names;
    if (this.names.size() != rows.columns().size()) {
      throw new SqlError(
          1353,
          "HY000",
          "In definition of view, derived table or common table expression, SELECT list and"
              + " column names list have different column counts");
    }
    var seen = new HashSet<String>();
    for (String name : this.names) {
      if (!seen.add(NameCase.INSENSITIVE.fold(name))) {
        throw new SqlError(1060, "42S21", "Duplicate column name '%s'".formatted(name));
      }
    }
  }

  /** Its columns are optional if an outer join may fill them with NULLs. */
  From as(String alias, boolean optional) {
    return asView(null, alias, optional);
  }

  From asView(@Nullable TableName view, String alias, boolean optional) {
    boolean merges = rows.relation() instanceof Join && rows.mergeable() && canRepeat(optional);
    boolean constant = rows.isConstant() && !optional;
    binding.zeroDates.stores(!rows.mergeable());
    var stored = new ArrayList<Definition>();
    var columns = new ArrayList<Column>();
    for (Column column : rows.columns()) {
      Expression value =
          merges
              ? column.value()
              : constant ? stored(column.value()) : store(column.value(), stored);
      if (rows.mergeable()) {
        binding.instants.merge(value);
      }
      if (optional && column.value().constant()) {
        binding.optionalConstants.or(Slots.read(value));
      }
      String name = names.get(columns.size());
      Origin origin = origin(view, alias, name, column.origin());
      columns.add(new Column(name, () -> value, true, rows.mergeable(), origin));
    }
    Join join =
        merges || constant ? rows.asJoin() : Join.of(new Projection(rows.relation(), stored));
    String database = view == null ? null : view.database();
    return From.of(
        new From.Source(database, List.of(alias), binding.tables.nameCase(), columns), () -> join);
  }

  /** Whether each use of a column may evaluate its expression anew, outside the query. */
  private boolean canRepeat(boolean optional) {
    BitSet own = Slots.defined(rows.relation());
    return rows.values().stream()
        .allMatch(
            value ->
                optional
                    ? value instanceof Slot slot && own.get(slot.index())
                    : Slots.isSmall(value)
                        && Slots.isRepeatable(value)
                        && !value.contains(Subquery.class::isInstance));
  }

  /** A constant without its hidden digits. */
  private static Expression stored(Expression constant) {
    return Conversions.hasInnerScale(constant) ? Constants.fold(new Rounded(constant)) : constant;
  }

  private Expression store(Expression value, List<Definition> stored) {
    boolean keepsDigits = rows.mergeable() && value instanceof Rounded;
    Definition definition =
        binding.define(keepsDigits ? value.children().get(0) : Conversions.stored(value));
    stored.add(definition);
    Slot utc = binding.instants.of(value);
    if (utc != null) {
      Definition instant = binding.define(utc);
      stored.add(instant);
      binding.instants.offer(definition.slot(), instant::slot);
    }
    return keepsDigits
        ? new Rounded(definition.slot())
        : binding.zeroDates.column(definition.slot());
  }

  private static Origin origin(
      @Nullable TableName view, String alias, String name, @Nullable Origin inner) {
    boolean serial = inner != null && inner.autoIncrement();
    if (view != null) {
      return new Origin(view.database(), view.table(), alias, name, serial);
    }
    return inner == null
        ? new Origin("", "", alias, name, false)
        : new Origin(inner.database(), inner.table(), alias, name, serial);
  }
}
