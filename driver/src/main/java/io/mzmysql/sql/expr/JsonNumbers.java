package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonStorage;

/** The few uses of a JSON number that are refused. */
public final class JsonNumbers {
  private JsonNumbers() {}

  /** Refuses a conversion for which the type that is not kept, or an accident, would decide. */
  public static void requireConvertible(Json json, MySqlType to) {
    // A DOUBLE rounds a half to even, and a DECIMAL away from zero.
    if (to.isInteger()
        && json.hasDoubtfulType()
        && json instanceof Json.Real real
        && Math.abs(real.value) % 2 == 0.5) {
      throw typeNotKept("making an integer of a half");
    }
    // MySQL reads it as signed.
    if (to.kind() == MySqlType.Kind.DECIMAL
        && json instanceof Json.Int integer
        && integer.unsigned
        && integer.value < 0) {
      throw SqlError.unsupported("a JSON integer past BIGINT as DECIMAL");
    }
  }

  public static SqlError typeNotKept(String operation) {
    return SqlError.unsupported(
        "%s in a JSON column of a table that held %d MB or more when it was copied"
            .formatted(operation, JsonStorage.ALL_TYPES_MEGABYTES));
  }
}
