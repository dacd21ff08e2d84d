package io.mzmysql.sql.function.regex;

import io.mzmysql.sql.expr.SqlError;

/** MySQL's errors about regular expressions. */
public enum RegexError {
  ILLEGAL_ARGUMENT(3685, "Illegal argument to a regular expression."),
  OUT_OF_BOUNDS(3686, "Index out of bounds in regular expression search."),
  TOO_DEEP(3687, "The regular expression nests its groups too deeply."),
  SYNTAX(3688, "Syntax error in regular expression."),
  ESCAPE(3689, "Unrecognized escape sequence in regular expression."),
  UNIMPLEMENTED(3690, "The regular expression contains a feature that is not implemented."),
  PARENTHESIS(3691, "Mismatched parenthesis in regular expression."),
  INTERVAL(3692, "Incorrect description of a {min,max} interval."),
  MAX_BELOW_MIN(3693, "The maximum is less than the minimum in a {min,max} interval."),
  BACK_REFERENCE(3694, "Invalid back-reference in regular expression."),
  LOOK_BEHIND(3695, "The look-behind assertion exceeds the limit in regular expression."),
  BRACKET(3696, "The regular expression contains an unclosed bracket expression."),
  RANGE(3697, "The regular expression contains an [x-y] character range where x comes after y."),
  STACK(3698, "Overflow in the regular expression backtrack stack."),
  TIMEOUT(3699, "Timeout exceeded in regular expression match."),
  GROUP_NAME(3887, "A capture group has an invalid name."),
  FLAG(3900, "Invalid match mode flag in regular expression."),
  NUMBER(4007, "Decimal number in regular expression is too large.");

  private final int code;
  private final String message;

  RegexError(int code, String message) {
    this.code = code;
    this.message = message;
  }

  public SqlError error() {
    return new SqlError(code, "HY000", message);
  }
}
