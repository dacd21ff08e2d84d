package io.mzmysql.sql.bind;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.ddl.Expressions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.Parser;
import java.util.List;
import java.util.function.Supplier;

/**
 * Computes the virtual columns that follow the reader's time zone, such as {@code
 * DATE(a_timestamp)}. Their stored values are those of the session that wrote the row.
 */
final class ZonedColumns {
  private final Environment environment;
  private final TableLayout layout;
  private final List<Column> columns;
  private final boolean optional;

  /**
   * Serves one reference to a table.
   *
   * @param columns the table's, complete by the time that one is read
   * @param optional whether an outer join may fill them with NULLs
   */
  ZonedColumns(
      Environment environment, TableLayout layout, List<Column> columns, boolean optional) {
    this.environment = environment;
    this.layout = layout;
    this.columns = columns;
    this.optional = optional;
  }

  /** The reader of a column: {@code stored}, unless it has to be computed. */
  Supplier<Expression> reader(MirroredColumn column, Supplier<Expression> stored) {
    return isZoned(column) ? () -> compute(column) : stored;
  }

  /** A column that is served as text is in UTC or as it was written. */
  private boolean isZoned(MirroredColumn column) {
    return !column.asText()
        && Expressions.followsTimeZone(layout.definition(), column.definition());
  }

  private Expression compute(MirroredColumn column) {
    String sql = requireNonNull(column.definition().generation()).expression();
    Names own =
        (name, clause) ->
            columns.stream().filter(each -> each.isNamed(name.column())).findFirst().orElse(null);
    Expression value =
        Scope.plain(environment.within(Names.NONE), "generated column function", own)
            .binder()
            .bind(Parser.keptExpression(optional ? nullWithoutRow(sql, column) : sql));
    return Assignment.strict(value, Column.of(column.name(), Literal.of(null, column.type())));
  }

  private String nullWithoutRow(String sql, MirroredColumn column) {
    return layout.served().stream()
        .filter(each -> !each.definition().nullable() && !isZoned(each))
        .findFirst()
        .map(witness -> "IF(%s <=> NULL, NULL, (%s))".formatted(Quote.name(witness.name()), sql))
        .orElseThrow(
            () ->
                SqlError.unsupported(
                    "an outer join to the virtual column %s of a table with no NOT NULL column"
                        .formatted(Quote.name(column.name()))));
  }
}
