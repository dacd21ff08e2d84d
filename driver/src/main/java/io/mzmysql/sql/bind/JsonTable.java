package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.TableSyntax;

/** Binds JSON_TABLE. */
final class JsonTable {
  private JsonTable() {}

  static From bind(TableSyntax.JsonTable syntax, Scope scope) {
    scope.binder().bind(syntax.document());
    throw SqlError.unsupported("JSON_TABLE");
  }
}
