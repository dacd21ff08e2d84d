package io.mzmysql.jdbc.declare;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.sql.expr.SqlError;
import java.util.Locale;

/** The errors of statements that declare, with MySQL's codes where it has one. */
public final class DeclarationErrors {
  private DeclarationErrors() {}

  public static SqlError tableExists(TableName name) {
    return new SqlError(
        1050,
        "42S01",
        "Table '%s' already exists. Choose another name, with AS for a subsource.".formatted(name));
  }

  public static SqlError invalid(String message) {
    return new SqlError(1105, "42000", message);
  }

  static SqlError exists(String kind, String name) {
    return new SqlError(
        1105,
        "42710",
        "The %s '%s' already exists. Drop it, or choose another name.".formatted(kind, name));
  }

  static SqlError unknown(String kind, String name) {
    return new SqlError(
        1105,
        "42704",
        "Unknown %s '%s'. SHOW %sS lists them."
            .formatted(kind, name, kind.toUpperCase(Locale.ROOT)));
  }

  /** A password that is typed in place of the name must not come back. */
  static SqlError unknownSecret() {
    return new SqlError(
        1105, "42704", "The statement names an unknown secret. SHOW SECRETS lists them.");
  }

  static SqlError unknownDatabase(String name) {
    return new SqlError(1049, "42000", "Unknown database '%s'".formatted(name));
  }

  static SqlError needed(String kind, String name, Object dependent) {
    return new SqlError(
        1105,
        "2BP01",
        "Cannot drop the %s '%s': '%s' depends on it. Add CASCADE to drop both."
            .formatted(kind, name, dependent));
  }
}
