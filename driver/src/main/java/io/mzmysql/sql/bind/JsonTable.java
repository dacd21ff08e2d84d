package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonPath;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Frame;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.json.JsonArguments;
import io.mzmysql.sql.parse.TableSyntax;
import io.mzmysql.sql.parse.TableSyntax.JsonColumn;
import io.mzmysql.sql.parse.TypeSyntax;
import io.mzmysql.sql.tree.Relation.FunctionScan;
import io.mzmysql.sql.tree.Relation.Join;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds JSON_TABLE. */
final class JsonTable {
  /** Gives one column's value for a match of its level's path, whose number counts from 1. */
  @FunctionalInterface
  private interface Reader {
    @Nullable Object read(Json match, long number, Frame frame);
  }

  /** A path and its COLUMNS: readers by their position in the row, and nested levels. */
  private record Level(JsonPath path, Map<Integer, Reader> readers, List<Level> nested) {
    /** Sibling levels give their rows in turn; a match for which none does still gives one row. */
    void addRows(
        Json parent, @Nullable Object[] outer, List<@Nullable Object[]> rows, Frame frame) {
      long number = 0;
      for (Json match : path.find(parent)) {
        number++;
        @Nullable Object[] row = outer.clone();
        for (Map.Entry<Integer, Reader> reader : readers.entrySet()) {
          row[reader.getKey()] = reader.getValue().read(match, number, frame);
        }
        int before = rows.size();
        nested.forEach(level -> level.addRows(match, row, rows, frame));
        if (rows.size() == before) {
          rows.add(row);
        }
      }
    }
  }

  private final Scope scope;
  private final List<Column> columns = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  private JsonTable(Scope scope) {
    this.scope = scope;
  }

  static From bind(TableSyntax.JsonTable syntax, Scope scope) {
    Expression document =
        JsonArguments.document(
            scope.binder().bind(syntax.document()),
            0,
            "json_table",
            scope.environment().settings());
    var table = new JsonTable(scope);
    Level root = table.level(syntax.root());
    int width = table.slots.size();
    var scan =
        new FunctionScan(
            (value, frame) -> {
              List<@Nullable Object[]> rows = new ArrayList<>();
              root.addRows((Json) value, new Object[width], rows, frame);
              return rows;
            },
            document,
            table.slots);
    var source =
        new From.Source(
            null,
            List.of(syntax.alias()),
            scope.environment().binding().tables.nameCase(),
            table.columns);
    return From.of(source, () -> Join.of(scan));
  }

  private Level level(JsonColumn.Nested syntax) {
    var readers = new TreeMap<Integer, Reader>();
    var nested = new ArrayList<Level>();
    for (JsonColumn column : syntax.columns()) {
      if (column instanceof JsonColumn.Nested inner) {
        nested.add(level(inner));
      } else {
        readers.put(slots.size(), reader(column));
      }
    }
    return new Level(JsonArguments.path(syntax.path()), readers, nested);
  }

  private Reader reader(JsonColumn column) {
    if (column instanceof JsonColumn.Ordinal ordinal) {
      declare(ordinal.name(), MySqlType.BIGINT.withLength(10));
      return (match, number, frame) -> number;
    }
    if (column instanceof JsonColumn.Exists exists) {
      MySqlType type = declare(exists.name(), type(exists.type()));
      JsonPath path = JsonArguments.path(exists.path());
      var assignment = new Assignment(MySqlType.INT, type, exists.name());
      return (match, number, frame) ->
          assignment.apply(path.find(match).isEmpty() ? 0L : 1L, frame);
    }
    JsonField field = field((JsonColumn.Value) column);
    return (match, number, frame) -> field.read(match, frame);
  }

  private JsonField field(JsonColumn.Value column) {
    String name = column.name();
    MySqlType type = declare(name, type(column.type()));
    UnaryOperator<Expression> toValue =
        text ->
            Call.unary(
                "default of " + name,
                JsonArguments.document(text, 0, "json_table", scope.environment().settings()),
                type,
                true,
                (json, frame) -> JsonField.convert((Json) json, type, name, true, frame));
    return new JsonField(
        name,
        JsonArguments.path(column.path()),
        type,
        true,
        JsonField.Recovery.of(column.onEmpty(), scope.binder(), toValue),
        JsonField.Recovery.of(column.onError(), scope.binder(), toValue));
  }

  private MySqlType declare(String name, MySqlType type) {
    if (columns.stream().anyMatch(column -> column.isNamed(name))) {
      throw new SqlError(1060, "42S21", "Duplicate column name '" + name + "'");
    }
    Slot slot = scope.environment().binding().slot(type, true);
    slots.add(slot);
    columns.add(Column.of(name, slot));
    return type;
  }

  private MySqlType type(TypeSyntax syntax) {
    int size = (int) Math.max(0, Math.min(syntax.length(), Integer.MAX_VALUE));
    return switch (syntax.name()) {
      case "TINYINT", "SMALLINT", "MEDIUMINT", "INT", "BIGINT" -> {
        MySqlType integer = MySqlType.integer(Kind.valueOf(syntax.name()), syntax.unsigned());
        yield size > 0 ? integer.withLength(size) : integer;
      }
      case "BOOL", "BOOLEAN" -> MySqlType.integer(Kind.TINYINT, false).withLength(1);
      case "CHAR" -> MySqlType.fixedChar(syntax.length() < 0 ? 1 : size, collation(syntax));
      case "VARCHAR" -> MySqlType.varchar(size, collation(syntax));
      case "VARBINARY" -> MySqlType.varbinary(size);
      case "TINYTEXT" -> MySqlType.text(MySqlType.TINY_BYTES, collation(syntax));
      case "TEXT" -> MySqlType.text(MySqlType.REGULAR_BYTES, collation(syntax));
      case "MEDIUMTEXT" -> MySqlType.text(MySqlType.MEDIUM_BYTES, collation(syntax));
      case "LONGTEXT" -> MySqlType.text(MySqlType.LONG_BYTES, collation(syntax));
      case "TIMESTAMP" ->
          MySqlType.timestamp(
              cast(new TypeSyntax("DATETIME", syntax.length(), -1, false, null, false, null))
                  .scale());
      case "DECIMAL", "DATE", "TIME", "DATETIME", "JSON" ->
          cast(syntax).withUnsigned(syntax.unsigned());
      case "FLOAT", "DOUBLE", "REAL" -> {
        if (syntax.scale() >= 0) {
          throw SqlError.unsupported("a JSON_TABLE column of floating point with a scale");
        }
        yield cast(syntax);
      }
      default -> throw SqlError.unsupported("a JSON_TABLE column of type " + syntax.name());
    };
  }

  private Collation collation(TypeSyntax syntax) {
    String named = syntax.collation();
    return named != null
        ? Collations.named(named)
        : cast(new TypeSyntax("CHAR", -1, -1, false, syntax.characterSet(), syntax.binary(), null))
            .collation();
  }

  private MySqlType cast(TypeSyntax syntax) {
    return CallBinder.cast(Literal.NULL, syntax, scope.environment().settings()).type();
  }
}
