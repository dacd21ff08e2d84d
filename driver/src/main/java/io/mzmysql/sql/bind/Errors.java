package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.SqlError;

/** MySQL's errors that several parts of the binder raise. */
final class Errors {
  private Errors() {}

  static SqlError unknownColumn(Object name, String clause) {
    return new SqlError(1054, "42S22", "Unknown column '%s' in '%s'".formatted(name, clause));
  }

  static SqlError ambiguous(Object name, String clause) {
    return new SqlError(1052, "23000", "Column '%s' in %s is ambiguous".formatted(name, clause));
  }

  static SqlError notUnique(String alias) {
    return new SqlError(1066, "42000", "Not unique table/alias: '%s'".formatted(alias));
  }

  static SqlError operandColumns(int expected) {
    return new SqlError(1241, "21000", "Operand should contain %d column(s)".formatted(expected));
  }

  static SqlError misplacedAggregate() {
    return new SqlError(1111, "HY000", "Invalid use of group function");
  }

  static SqlError differentColumnCounts() {
    return new SqlError(
        1222, "21000", "The used SELECT statements have a different number of columns");
  }
}
