package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Functions;
import io.mzmysql.sql.parse.Syntax;
import java.util.List;

/** Binds JSON_VALUE. */
final class JsonValue {
  private JsonValue() {}

  static Expression bind(Syntax.JsonValue syntax, ExpressionBinder binder) {
    if (syntax.returning() != null
        || !syntax.onEmpty().equals(Syntax.Fallback.NULL)
        || !syntax.onError().equals(Syntax.Fallback.NULL)) {
      throw SqlError.unsupported("JSON_VALUE with RETURNING, ON EMPTY or ON ERROR");
    }
    return Functions.call(
        "JSON_VALUE", binder.bindAll(List.of(syntax.document(), syntax.path())), binder.settings());
  }
}
