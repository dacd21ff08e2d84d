package io.mzmysql.replication.types.json;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array or object as MySQL printed it, within a longer text. Its spacing is known, so children
 * are found by skipping, and only those that are asked for are read.
 */
record Printed(String text, int start, int end) {
  /** The length of both ", " and ": ". */
  private static final int SEPARATOR = 2;

  static Json read(String text, int start, int end) {
    return switch (text.charAt(start)) {
      case '{' -> new Json.Members(new Printed(text, start, end));
      case '[' -> new Json.Array(new Printed(text, start, end));
      default -> scalar(text.substring(start, end));
    };
  }

  List<Json> elements() {
    var elements = new ArrayList<Json>();
    for (int at = start + 1; at < end - 1; ) {
      int next = skip(at);
      elements.add(read(text, at, next));
      at = next + SEPARATOR;
    }
    return List.copyOf(elements);
  }

  Map<String, Json> members() {
    var members = new HashMap<String, Json>();
    List<Json> keysAndValues = elements();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      members.put(keysAndValues.get(i).unquoted(), keysAndValues.get(i + 1));
    }
    return members;
  }

  /** The member with a key, which is given as it prints. */
  @Nullable Json member(String quotedKey) {
    for (int at = start + 1; at < end - 1; ) {
      int value = skip(at) + SEPARATOR;
      int next = skip(value);
      if (text.startsWith(quotedKey, at)) {
        return read(text, value, next);
      }
      at = next + SEPARATOR;
    }
    return null;
  }

  @Override
  public String toString() {
    return text.substring(start, end);
  }

  /** Text does not say which numbers are DECIMAL; those that no double prints like must be. */
  private static Json scalar(String text) {
    Json value = Json.parse(text);
    return value instanceof Json.Real real && !JsonPrinter.real(real.value).equals(text)
        ? new Json.Decimal(new BigDecimal(text))
        : value;
  }

  /** The index after the key or value that starts at an index. */
  private int skip(int from) {
    int depth = 0;
    for (int at = from; at < end - 1; at++) {
      switch (text.charAt(at)) {
        case '"' -> at = closingQuote(at);
        case '[', '{' -> depth++;
        case ']', '}' -> depth--;
        case ',', ':' -> {
          if (depth == 0) {
            return at;
          }
        }
        default -> {}
      }
    }
    return end - 1;
  }

  private int closingQuote(int opening) {
    int at = opening + 1;
    for (char c = text.charAt(at); c != '"'; c = text.charAt(at)) {
      at += c == '\\' ? 2 : 1;
    }
    return at;
  }
}
