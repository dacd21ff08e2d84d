package io.mzmysql.replication.schema.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * A constant as it was typed.
 *
 * @param kind STRING, INTEGER, DECIMAL, FLOAT, or HEX for a hexadecimal or bit literal
 * @param bytes its value in {@code characterSet}; a number's digits
 */
record Literal(Kind kind, byte[] bytes, CharacterSet characterSet) {
  static Literal read(Tokens in, Session session) {
    if (in.at(Kind.INTRODUCER)) {
      CharacterSet introduced = CharacterSet.named(in.next().text()).orElseThrow();
      byte[] bytes = in.at(Kind.STRING) ? session.client().encode(in.string()) : bytes(in);
      return new Literal(Kind.STRING, bytes, introduced);
    }
    if (in.acceptAny("DATE", "TIME", "TIMESTAMP") || in.at(Kind.STRING)) {
      return string(in.string(), session);
    }
    if (in.acceptAny("TRUE", "FALSE")) {
      return number(Kind.INTEGER, in.previous().is("TRUE") ? "1" : "0");
    }
    String sign = in.acceptAny("-", "+") && in.previous().is("-") ? "-" : "";
    if (in.at(Kind.INTEGER) || in.at(Kind.DECIMAL) || in.at(Kind.FLOAT)) {
      return number(in.peek().kind(), sign + in.next().text());
    }
    return new Literal(Kind.HEX, bytes(in), CharacterSet.BINARY);
  }

  private static Literal string(String text, Session session) {
    CharacterSet connection = session.connection().characterSet();
    CharacterSet encoding = connection == CharacterSet.BINARY ? session.client() : connection;
    return new Literal(Kind.STRING, encoding.encode(text), connection);
  }

  private static Literal number(Kind kind, String text) {
    return new Literal(kind, text.getBytes(UTF_8), CharacterSet.ASCII);
  }

  private static byte[] bytes(Tokens in) {
    return (in.at(Kind.BITS) ? in.next() : in.expect(Kind.HEX)).bytes();
  }

  boolean isNumber() {
    return kind != Kind.STRING && kind != Kind.HEX;
  }

  /** The text that a column of the given character set makes of it. */
  String textIn(CharacterSet target) {
    if (isNumber()) {
      if (kind == Kind.FLOAT) {
        throw new NotUnderstood("a floating-point default for a string");
      }
      return number().toPlainString();
    }
    CharacterSet source =
        characterSet == CharacterSet.BINARY || target == CharacterSet.BINARY
            ? target
            : characterSet;
    String text = source.decode(bytes);
    if (!source.isWellFormed(bytes) || !target.convert(text).equals(text)) {
      throw new NotUnderstood("text outside the column's character set");
    }
    return text;
  }

  /** The member of an ENUM or SET that it declares. */
  String label(Collation collation) {
    String text = textIn(collation.characterSet());
    return collation.isBinary() ? text : withoutTrailingSpaces(text);
  }

  BigDecimal number() {
    if (kind == Kind.HEX) {
      return new BigDecimal(new BigInteger(1, bytes));
    }
    try {
      return new BigDecimal(characterSet.decode(bytes).strip());
    } catch (NumberFormatException e) {
      throw new NotUnderstood("a default that is no plain number");
    }
  }

  /** Only a string or a floating-point number keeps the sign of a zero. */
  boolean isNegativeZero() {
    return (kind == Kind.STRING || kind == Kind.FLOAT)
        && number().signum() == 0
        && characterSet.decode(bytes).strip().startsWith("-");
  }

  static String withoutTrailingSpaces(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }
}
