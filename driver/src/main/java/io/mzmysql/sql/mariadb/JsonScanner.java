package io.mzmysql.sql.mariadb;

import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the text of a value in the text of a JSON document. */
final class JsonScanner {
  private static final Pattern STEP =
      Pattern.compile("\\.([A-Za-z_]\\w*)|\\.\"([\\w -]+)\"|\\[(\\d{1,9})]");

  /** The paths that it follows: names and indexes. */
  static final String PATH = "\\$(?:" + STEP.pattern() + ")*+";

  private static final int MAX_DEPTH = 31;
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[{}\\[\\],:]|[^\\s{}\\[\\],:\"]++");

  private final String text;
  private final Matcher token;

  /** Starts past the first token. */
  private JsonScanner(String text) {
    this.text = text;
    token = TOKEN.matcher(text);
    next();
  }

  /** Null if there is no such value, or no document. */
  static @Nullable String find(String document, String path) {
    if (document.isEmpty()) {
      return null;
    }
    parse(document);
    String value = document.strip();
    for (Matcher step = STEP.matcher(path); value != null && step.find(); ) {
      value =
          step.group(3) == null
              ? new JsonScanner(value).member(requireNonNullElse(step.group(1), step.group(2)))
              : new JsonScanner(value).element(Integer.parseInt(step.group(3)));
    }
    return value;
  }

  /** With one space after each comma and colon, and no other. */
  static String spaced(String value) {
    StringBuilder out = new StringBuilder();
    for (Matcher each = TOKEN.matcher(value); each.find(); ) {
      String piece = each.group();
      out.append(piece).append(piece.equals(",") || piece.equals(":") ? " " : "");
    }
    return out.toString();
  }

  /** The characters of a string; any other text stays. */
  static String unquoted(String value) {
    return value.stripLeading().startsWith("\"") ? parse(value).unquoted() : value;
  }

  /** MariaDB's answer for a broken document depends on how far it had to read. */
  private static Json parse(String document) {
    try {
      Json json = Json.parse(document);
      if (json.depth() <= MAX_DEPTH) {
        return json;
      }
      throw MariaDb.refusal("JSON that is nested more than " + MAX_DEPTH + " deep");
    } catch (JsonException e) {
      throw MariaDb.refusal("JSON functions on text that is not valid JSON");
    }
  }

  private @Nullable String member(String name) {
    String found = null;
    for (boolean more = text.startsWith("{") && !next().equals("}"); more; ) {
      boolean wanted = token.group().equals('"' + name + '"');
      next();
      next();
      String value = value();
      if (wanted && found != null) {
        throw MariaDb.refusal("a JSON path through a name that an object has twice");
      }
      found = wanted ? value : found;
      more = next().equals(",") && !next().isEmpty();
    }
    return found;
  }

  /** Anything but an array is its own first element. */
  private @Nullable String element(int index) {
    if (!text.startsWith("[")) {
      return index == 0 ? text : null;
    }
    for (int i = 0; !next().equals("]"); i++) {
      String value = value();
      if (i == index) {
        return value;
      }
      if (!next().equals(",")) {
        break;
      }
    }
    return null;
  }

  /** Reads to the end of the value that starts with the present token. */
  private String value() {
    int start = token.start();
    for (int depth = nesting(token.group()); depth > 0; ) {
      depth += nesting(next());
    }
    return text.substring(start, token.end());
  }

  private static int nesting(String piece) {
    return switch (piece) {
      case "{", "[" -> 1;
      case "}", "]" -> -1;
      default -> 0;
    };
  }

  private String next() {
    return token.find() ? token.group() : "";
  }
}
