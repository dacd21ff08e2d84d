package io.mzmysql.sql.expr;

/** An error of a statement, with MySQL's code and SQLState. Unchecked, so it passes through H2. */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int NOT_SUPPORTED = 1235;

  private final int code;
  private final String sqlState;

  public SqlError(int code, String sqlState, String message) {
    super(message);
    this.code = code;
    this.sqlState = sqlState;
  }

  /** Refuses something that the mirror cannot give MySQL's meaning. */
  public static SqlError unsupported(String feature) {
    return new SqlError(
        NOT_SUPPORTED,
        "0A000",
        "The mirror does not support %s. Rewrite the statement, or run it on MySQL."
            .formatted(feature));
  }

  /** A result that its type, such as {@code BIGINT UNSIGNED}, cannot hold. */
  public static SqlError outOfRange(String type, String operation) {
    return new SqlError(
        1690, "22003", "%s value is out of range in '%s'".formatted(type, operation));
  }

  public static SqlError outOfHeap(long limit, String purpose) {
    return new SqlError(
        1041,
        "HY001",
        ("The statement needs more than a third of the heap (%d MB) for %s. Make it read fewer"
                + " rows or columns, or raise -Xmx.")
            .formatted(limit >> 20, purpose));
  }

  public static SqlError interrupted() {
    return new SqlError(1317, "70100", "Query execution was interrupted");
  }

  public static SqlError wrongArguments(String function) {
    return new SqlError(1210, "HY000", "Incorrect arguments to " + function);
  }

  public boolean isRefusal() {
    return code == NOT_SUPPORTED;
  }

  public int code() {
    return code;
  }

  public String sqlState() {
    return sqlState;
  }
}
