package io.mzmysql.replication.types.json;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value as MySQL printed it, within a longer text. Its spacing is known, so children are found by
 * skipping, and only those that are asked for are read.
 *
 * @param marked whether the text may hold a {@link Mark}
 * @param doubtsNumbers whether a number without a mark may have another type than its text suggests
 */
record Printed(String text, int start, int end, boolean marked, boolean doubtsNumbers) {
  /** The length of both ", " and ": ". */
  private static final int SEPARATOR = 2;

  private static final int SHORT = 100;

  Json read() {
    char first = text.charAt(start);
    if (Mark.isMark(first)) {
      String value = text.substring(start + 1, end);
      return Mark.of(first).read(value.startsWith("\"") ? Json.parse(value).unquoted() : value);
    }
    return switch (first) {
      case '{' -> new Json.Members(this);
      case '[' -> new Json.Array(this);
      default -> scalar(text.substring(start, end));
    };
  }

  List<Json> elements() {
    var elements = new ArrayList<Json>();
    for (int at = start + 1; at < end - 1; ) {
      int next = skip(at);
      elements.add(child(at, next));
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
    int from = isWorthSearching(quotedKey) ? search(quotedKey) : start + 1;
    for (int at = from; at < end - 1; ) {
      int value = skip(at) + SEPARATOR;
      int next = skip(value);
      if (text.startsWith(quotedKey, at)) {
        return child(value, next);
      }
      at = next + SEPARATOR;
    }
    return null;
  }

  /**
   * A search does not stop at the end of this value. And where a key starts with what may follow a
   * string, its opening quote could be another's closing one.
   */
  private boolean isWorthSearching(String quotedKey) {
    return end - start > Math.max(SHORT, text.length() - end)
        && ",:]}".indexOf(quotedKey.charAt(1)) < 0;
  }

  /** Where to start skipping to a key. Searching is much faster, but finds nested keys too. */
  private int search(String quotedKey) {
    int found = text.indexOf(quotedKey + ": ", start);
    if (found < 0 || found >= end) {
      return end;
    }
    boolean nearEnd = end - found < found - start && text.charAt(found - 1) == ' ';
    return nearEnd && closingBracket(found) == end - 1 ? found : start + 1;
  }

  /** The end of the object or array in which a key or value starts. */
  private int closingBracket(int from) {
    int at = skip(from);
    while (text.charAt(at) == ',' || text.charAt(at) == ':') {
      at = skip(at + SEPARATOR);
    }
    return at;
  }

  @Override
  public String toString() {
    if (!marked) {
      return text.substring(start, end);
    }
    var plain = new StringBuilder(end - start);
    int copied = start;
    for (int at = start; at < end; at++) {
      if (Mark.isMark(text.charAt(at))) {
        plain.append(text, copied, at);
        copied = at + 1;
      }
    }
    return plain.append(text, copied, end).toString();
  }

  private Json child(int from, int to) {
    return new Printed(text, from, to, marked, doubtsNumbers).read();
  }

  /** Text does not say which numbers are DECIMAL; those that no double prints like must be. */
  private Json scalar(String printed) {
    Json value = Json.parse(printed);
    if (value instanceof Json.Real real) {
      return JsonPrinter.real(real.value).equals(printed)
          ? new Json.Real(real.value, doubtsNumbers && printed.indexOf('e') < 0)
          : new Json.Decimal(new BigDecimal(printed));
    }
    return doubtsNumbers && value instanceof Json.Int integer
        ? new Json.Int(integer.value, integer.unsigned, true)
        : value;
  }

  /** The index after the key or value that starts at an index. */
  private int skip(int from) {
    int depth = 0;
    for (int at = from; at < end - 1; at++) {
      switch (text.charAt(at)) {
        case '"' -> at = closingQuote(at);
        case '[', '{' -> depth++;
        case ']', '}' -> {
          if (depth-- == 0) {
            return at;
          }
        }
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
