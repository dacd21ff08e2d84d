package io.mzmysql.replication.lexer;

import java.util.regex.Pattern;

/** A statement cannot be read. The message holds none of its text, so it is safe to log. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int NEAR_LENGTH = 80;

  /** A statement that may hold a password, even a mistyped one, is never quoted. */
  private static final Pattern MAY_HOLD_SECRET =
      Pattern.compile("(?i)\\b(SECRET|CONNECTION|ENGINE|Materialized?MySQL)\\b");

  private final int offset;

  public SyntaxException(String problem, int offset) {
    super(problem);
    this.offset = offset;
  }

  /** The message in the form of MySQL's error 1064, for the user who typed the statement. */
  public String describe(String sql) {
    String near = sql.substring(offset, Math.min(sql.length(), offset + NEAR_LENGTH));
    long line = 1 + sql.chars().limit(offset).filter(c -> c == '\n').count();
    String place =
        MAY_HOLD_SECRET.matcher(sql).find()
            ? "at column " + (offset - sql.lastIndexOf('\n', offset - 1))
            : "near '" + near + "'";
    return "You have an error in your SQL syntax; %s %s at line %d"
        .formatted(getMessage(), place, line);
  }
}
