package io.mzmysql.sql.expr;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.text.Collation;

/**
 * The session variables that decide the types of expressions. A bound statement is valid for equal
 * settings only.
 *
 * @param collation {@code collation_connection}, which literals and generated text get
 */
public record Settings(
    SqlMode sqlMode,
    Collation collation,
    int divPrecisionIncrement,
    long groupConcatMaxLength,
    Dialect dialect) {

  /** MySQL 8.4's defaults. */
  public static final Settings DEFAULT =
      new Settings(
          SqlMode.parse(
              "ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,"
                  + "ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION"),
          Collation.UTF8MB4_0900_AI_CI,
          4,
          1024,
          Dialect.MYSQL_8_4);
}
