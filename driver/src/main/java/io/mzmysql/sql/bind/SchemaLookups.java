package io.mzmysql.sql.bind;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.parse.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB compares the names in information_schema without their case, but answers {@code
 * TABLE_NAME = 'orders'} by looking for a file of that name.
 */
final class SchemaLookups {
  private static final String SCHEMA = "information_schema";
  private static final Set<String> LOOKED_UP = Set.of("SCHEMA_NAME", "TABLE_SCHEMA", "TABLE_NAME");

  private SchemaLookups() {}

  /** What must hold besides a condition of WHERE; null if that is no such lookup. */
  static @Nullable Syntax exactly(Syntax condition, Scope scope) {
    if (!(condition instanceof Syntax.Comparison test
            && test.operator().equals("=")
            && test.left() instanceof Syntax.Name name)
        || !LOOKED_UP.contains(name.column().toUpperCase(Locale.ROOT))
        || scope.environment().binding().tables.nameCase() != NameCase.SENSITIVE) {
      return null;
    }
    ResultColumn.Origin origin = scope.binder().column(name).origin();
    if (origin == null
        || !origin.database().equalsIgnoreCase(SCHEMA)
        || !scope.binder().comparand(test.right()).constant()) {
      return null;
    }
    var database =
        name.column().equalsIgnoreCase("TABLE_NAME")
            ? new Syntax.Name(name.database(), origin.alias(), "TABLE_SCHEMA")
            : name;
    var same = new Syntax.Comparison("=", new Syntax.Collate(name, "utf8mb3_bin"), test.right());
    return scope.names().find(database, scope.clause()) == null
        ? same
        : new Syntax.Operation(
            "OR",
            List.of(same, new Syntax.Comparison("=", database, new Syntax.Text(SCHEMA, null))));
  }
}
