package io.mzmysql.sql.bind;

import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import java.util.Optional;

/** DEFAULT(column). */
final class ColumnDefaults {
  private ColumnDefaults() {}

  static Expression of(Column column, Environment environment) {
    ColumnDefinition definition = definition(column, environment);
    ColumnDefault given = definition.defaultValue();
    MySqlType type = definition.type();
    if (given instanceof ColumnDefault.Computed) {
      throw new SqlError(
          3775, "HY000", "DEFAULT function cannot be used with default value expressions");
    }
    if (given instanceof ColumnDefault.Constant constant
        && type.kind() != MySqlType.Kind.TIMESTAMP) {
      return new Literal(constant.value(), type, Coercibility.of(type));
    }
    throw SqlError.unsupported("DEFAULT() of a TIMESTAMP, or of a column with no constant default");
  }

  /** The row that an outer join makes up has no defaults, and a derived table has its own. */
  private static ColumnDefinition definition(Column column, Environment environment) {
    ResultColumn.Origin origin = column.origin();
    Tables.Entry table =
        origin == null || !environment.binding().tableColumns.contains(column.reader())
            ? null
            : environment.binding().tables.find(origin.database(), origin.table(), null);
    return Optional.ofNullable(table instanceof Tables.Stored stored ? stored.table() : null)
        .flatMap(stored -> stored.knownLayout().definition().column(column.name()))
        .orElseThrow(
            () ->
                SqlError.unsupported(
                    "DEFAULT() of a column of a view, a derived table or an outer join"));
  }
}
