package io.mzmysql.replication.types.json;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Reads JSON text strictly, with MySQL's reasons for refusing it. */
final class JsonParser {
  /** An integer of so many characters always fits a long. */
  private static final int SAFE_LENGTH = 18;

  private static final int LONGEST_INTEGER = 20;

  /** MySQL takes greater integers as unsigned. */
  static final long GREATEST_SIGNED = 0xFFFF_FFFFL;

  private final String text;

  private final ToDoubleFunction<String> doubles;
  private int at;

  JsonParser(String text, int start, ToDoubleFunction<String> doubles) {
    this.doubles = doubles;
    this.text = text;
    this.at = start;
  }

  static Json parse(String text, ToDoubleFunction<String> doubles) {
    var parser = new JsonParser(text, 0, doubles);
    if (parser.next() == 0) {
      throw parser.error("The document is empty.");
    }
    Json json = parser.value(1);
    if (parser.next() != 0) {
      throw parser.error("The document root must not be followed by other values.");
    }
    return json;
  }

  int position() {
    return at;
  }

  private Json value(int depth) {
    char first = next();
    if (depth > Json.MAX_DEPTH && (first == '[' || first == '{')) {
      throw error(JsonException.TOO_DEEP);
    }
    return switch (first) {
      case '"' -> new Json.Text(string());
      case '{' -> object(depth);
      case '[' -> array(depth);
      case 't' -> word("true", Json.TRUE);
      case 'f' -> word("false", Json.FALSE);
      case 'n' -> word("null", Json.NULL);
      default -> number();
    };
  }

  private Json object(int depth) {
    at++;
    var members = new TreeMap<String, Json>(Json.KEY_ORDER);
    if (!skip('}')) {
      do {
        if (next() != '"') {
          throw error("Missing a name for object member.");
        }
        String key = string();
        expect(':', "Missing a colon after a name of object member.");
        members.put(key, value(depth + 1));
      } while (skip(','));
      expect('}', "Missing a comma or '}' after an object member.");
    }
    return new Json.Members(members);
  }

  private Json array(int depth) {
    at++;
    var elements = new ArrayList<Json>();
    if (!skip(']')) {
      do {
        elements.add(value(depth + 1));
      } while (skip(','));
      expect(']', "Missing a comma or ']' after an array element.");
    }
    return new Json.Array(elements);
  }

  private Json word(String word, Json value) {
    if (!text.startsWith(word, at)) {
      throw error("Invalid value.");
    }
    at += word.length();
    return value;
  }

  /** Reads the string whose opening quote is at the position. */
  String string() {
    int start = ++at;
    StringBuilder escaped = null;
    for (char c = peek(); c != '"'; c = peek()) {
      if (c == '\\') {
        escaped = (escaped == null ? new StringBuilder() : escaped).append(text, start, at);
        at++;
        escaped.appendCodePoint(escape());
        start = at;
      } else if (c == 0) {
        throw error("Missing a closing quotation mark in string.");
      } else if (c < ' ') {
        throw error("Invalid encoding in string.");
      } else {
        at++;
      }
    }
    String last = text.substring(start, at++);
    return escaped == null ? last : escaped.append(last).toString();
  }

  private int escape() {
    char c = peek();
    int simple = "\"\\/bfnrt".indexOf(c);
    if (simple < 0 && c != 'u') {
      throw error("Invalid escape character in string.");
    }
    at++;
    return simple >= 0 ? "\"\\/\b\f\n\r\t".charAt(simple) : unicodeEscape();
  }

  private int unicodeEscape() {
    char high = hexUnit();
    if (!Character.isSurrogate(high)) {
      return high;
    }
    if (Character.isHighSurrogate(high) && text.startsWith("\\u", at)) {
      at += 2;
      char low = hexUnit();
      if (Character.isLowSurrogate(low)) {
        return Character.toCodePoint(high, low);
      }
    }
    throw error("The surrogate pair in string is invalid.");
  }

  private char hexUnit() {
    int start = at;
    for (; at < start + 4; at++) {
      if (!HexFormat.isHexDigit(peek())) {
        throw error("Incorrect hex digit after \\u escape in string.");
      }
    }
    return (char) HexFormat.fromHexDigits(text, start, at);
  }

  private Json number() {
    int start = at;
    take('-');
    if (!take('0')) {
      digits("Invalid value.");
    }
    int integerEnd = at;
    if (take('.')) {
      digits("Miss fraction part in number.");
    }
    if (take('e') || take('E')) {
      if (!take('+')) {
        take('-');
      }
      digits("Miss exponent in number.");
    }
    if (at == integerEnd && at - start <= SAFE_LENGTH) {
      long value = Long.parseLong(text, start, at, 10);
      return new Json.Int(value, value > GREATEST_SIGNED);
    }
    String number = text.substring(start, at);
    return at == integerEnd && at - start <= LONGEST_INTEGER ? longInteger(number) : real(number);
  }

  private Json longInteger(String number) {
    var value = new BigInteger(number);
    if (value.bitLength() < Long.SIZE || (value.bitLength() == Long.SIZE && value.signum() > 0)) {
      return new Json.Int(value.longValue(), value.signum() > 0);
    }
    return real(number);
  }

  private Json real(String number) {
    double value = doubles.applyAsDouble(number);
    if (Double.isInfinite(value)) {
      throw error("Number too big to be stored in double.");
    }
    return new Json.Real(value);
  }

  private void digits(String reasonIfNone) {
    int start = at;
    while (peek() >= '0' && peek() <= '9') {
      at++;
    }
    if (at == start) {
      throw error(reasonIfNone);
    }
  }

  private void expect(char expected, String reason) {
    if (!skip(expected)) {
      throw error(reason);
    }
  }

  private boolean skip(char expected) {
    next();
    return take(expected);
  }

  private boolean take(char expected) {
    boolean found = peek() == expected;
    if (found) {
      at++;
    }
    return found;
  }

  /** Moves past white space and returns the character there. */
  private char next() {
    char c = peek();
    while (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
      at++;
      c = peek();
    }
    return c;
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private JsonException error(String reason) {
    return new JsonException(reason, at);
  }
}
