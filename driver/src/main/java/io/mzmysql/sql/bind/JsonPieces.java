package io.mzmysql.sql.bind;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.CheckConstraint;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.ddl.Expressions;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.mariadb.JsonBuilder;
import io.mzmysql.sql.mariadb.JsonBuilder.Piece;
import io.mzmysql.sql.parse.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds MariaDB's builders of JSON. There JSON is text, known as such only by how it is written.
 */
record JsonPieces(ExpressionBinder binder, Environment environment) {
  static final Set<String> BUILDERS = Set.of("JSON_OBJECT", "JSON_ARRAY");

  private static final Set<String> GIVE_JSON =
      Set.of("JSON_OBJECT", "JSON_ARRAY", "JSON_EXTRACT", "JSON_QUERY");
  private static final Set<String> MAY_GIVE_JSON =
      Set.of("COALESCE", "IF", "IFNULL", "NULLIF", "GREATEST", "LEAST", "JSON_QUOTE", "JSON_KEYS");

  Expression build(Syntax.Call call) {
    boolean object = call.name().equals("JSON_OBJECT");
    List<Syntax> written = call.arguments();
    if (object && written.size() % 2 != 0) {
      throw SqlError.wrongArguments("json_object");
    }
    List<Expression> values = binder.admit(call.name(), binder.bindAll(written));

    List<Expression> texts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      texts.add(
          object && i % 2 == 0
              ? JsonBuilder.name(values.get(i), binder.settings())
              : text(written.get(i), values.get(i)));
    }
    return JsonBuilder.join(object, texts, binder.settings());
  }

  Expression text(Syntax written, Expression value) {
    return JsonBuilder.text(value, piece(written, value), binder.settings());
  }

  private Piece piece(Syntax written, Expression value) {
    boolean truth = value.type().equals(MySqlType.BOOLEAN);
    if (!truth && (!value.type().isText() || value.coercibility() == Coercibility.NUMERIC)) {
      return Piece.PLAIN;
    }
    if (written instanceof Syntax.Name name) {
      return ofColumn(binder.column(name).origin(), value.type());
    }
    if (truth) {
      return written instanceof Syntax.Constant
              || written instanceof Syntax.Comparison
              || written instanceof Syntax.In
          ? Piece.TRUTH
          : Piece.DOUBTFUL;
    }
    if (written instanceof Syntax.Call call) {
      return GIVE_JSON.contains(call.name())
          ? Piece.JSON
          : MAY_GIVE_JSON.contains(call.name()) ? Piece.DOUBTFUL : Piece.PLAIN;
    }
    if (written instanceof Syntax.Aggregate all && all.name().equals("JSON_ARRAYAGG")) {
      return Piece.JSON;
    }
    return written instanceof Syntax.Text
            || written instanceof Syntax.Marker
            || written instanceof Syntax.JsonValue
        ? Piece.PLAIN
        : Piece.DOUBTFUL;
  }

  /** A table's column is JSON if it has the check that the type JSON stands for. */
  private Piece ofColumn(ResultColumn.@Nullable Origin origin, MySqlType type) {
    if (origin == null
        || origin.table().isEmpty()
        || !(environment.binding().tables.find(origin.database(), origin.table(), null)
            instanceof Tables.Stored stored)) {
      return Piece.DOUBTFUL;
    }
    TableDefinition table = stored.table().knownLayout().definition();
    if (!table.isComplete()
        || table.columns().stream()
            .noneMatch(
                column -> column.name().equals(origin.column()) && column.type().equals(type))) {
      return Piece.DOUBTFUL;
    }
    List<CheckConstraint> checks =
        table.checks().stream()
            .filter(
                check ->
                    check.expression().toLowerCase(Locale.ROOT).contains("json_valid")
                        && Expressions.mention(check.expression(), origin.column()))
            .toList();
    if (checks.isEmpty()) {
      return Piece.PLAIN;
    }
    String usual = "json_valid(" + Quote.name(origin.column()) + ")";
    return checks.contains(new CheckConstraint(origin.column(), usual, true))
        ? Piece.JSON
        : Piece.DOUBTFUL;
  }
}
