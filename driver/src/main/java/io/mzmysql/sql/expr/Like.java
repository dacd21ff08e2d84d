package io.mzmysql.sql.expr;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * LIKE over two strings of one collation.
 *
 * @param escape a constant string; empty for none
 */
public record Like(
    Expression operand, Expression pattern, Expression escape, Prepared<LikePattern> compiled)
    implements Condition {

  Like(Expression operand, Expression pattern, Expression escape) {
    this(
        operand,
        pattern,
        escape,
        new Prepared<>(List.of(pattern, escape), frame -> compile(pattern, escape, frame)));
  }

  @Override
  public List<Expression> children() {
    return List.of(operand, pattern, escape);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Like(children.get(0), children.get(1), children.get(2));
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    Object value = operand.evaluate(frame);
    LikePattern matcher = value == null ? null : compiled.get(frame);
    if (value == null || matcher == null) {
      return null;
    }
    return Truth.of(
        value instanceof byte[] bytes ? matcher.matches(bytes) : matcher.matches((String) value));
  }

  private static @Nullable LikePattern compile(Expression pattern, Expression escape, Frame frame) {
    Object escapeValue = escape.evaluate(frame);
    String mark = escapeValue == null ? "\\" : characters(escapeValue);
    if (mark.codePointCount(0, mark.length()) > 1) {
      throw SqlError.wrongArguments("ESCAPE");
    }
    if (mark.equals("%")) {
      throw SqlError.unsupported("LIKE with % as its ESCAPE character");
    }
    Object text = pattern.evaluate(frame);
    return text == null
        ? null
        : new LikePattern(characters(text), mark, pattern.type().collation());
  }

  /** A binary string has one character for each byte. */
  private static String characters(Object string) {
    return string instanceof byte[] bytes
        ? new String(bytes, StandardCharsets.ISO_8859_1)
        : (String) string;
  }
}
