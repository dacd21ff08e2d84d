package io.mzmysql.sql.mariadb;

import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the text of a value in the text of a JSON document. */
final class JsonScanner {
  private static final Pattern STEP =
      Pattern.compile("\\.([A-Za-z_]\\w*)|\\.\"([\\w -]+)\"|\\[(\\d{1,9})]");

  /** The paths that it follows: names and indexes. */
  static final String PATH = "\\$(?:" + STEP.pattern() + ")*+";

  static final String WIDE_PATH = "\\$(?:" + STEP.pattern() + "|\\[\\*])*+";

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
              ? member(value, requireNonNullElse(step.group(1), step.group(2)))
              : element(value, Integer.parseInt(step.group(3)));
    }
    return value;
  }

  /** As {@link #find}. A path with {@code [*]} gives an array of all that it finds. */
  static @Nullable String extract(String document, String path) {
    String[] legs = path.split("\\[\\*]", -1);
    String first = find(document, legs[0]);
    if (legs.length == 1 || first == null) {
      return first;
    }
    Stream<String> found = Stream.of(first);
    for (String leg : List.of(legs).subList(1, legs.length)) {
      found =
          found
              .flatMap(value -> elements(value).stream())
              .flatMap(value -> Stream.ofNullable(find(value, leg)));
    }
    List<String> all = found.toList();
    return all.isEmpty() ? null : "[" + String.join(",", all) + "]";
  }

  private static List<String> elements(String value) {
    if (!value.startsWith("[")) {
      throw MariaDb.refusal("[*] in a JSON path, on a value that is no array");
    }
    var scanner = new JsonScanner(value);
    List<String> all = new ArrayList<>();
    for (boolean more = !scanner.next().equals("]"); more; ) {
      all.add(scanner.value());
      more = scanner.next().equals(",") && !scanner.next().isEmpty();
    }
    return all;
  }

  /** The members of an object, in its order: each name as it is spelled, with its value. */
  static List<Map.Entry<String, String>> members(String value) {
    var scanner = new JsonScanner(value);
    List<Map.Entry<String, String>> all = new ArrayList<>();
    for (boolean more = value.startsWith("{") && !scanner.next().equals("}"); more; ) {
      String name = scanner.token.group();
      scanner.next();
      scanner.next();
      all.add(Map.entry(name, scanner.value()));
      more = scanner.next().equals(",") && !scanner.next().isEmpty();
    }
    return all;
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

  private static @Nullable String member(String value, String name) {
    String quoted = '"' + name + '"';
    List<String> found =
        members(value).stream()
            .filter(member -> member.getKey().equals(quoted))
            .map(Map.Entry::getValue)
            .toList();
    if (found.size() > 1) {
      throw MariaDb.refusal("a JSON path through a name that an object has twice");
    }
    return found.isEmpty() ? null : found.get(0);
  }

  /** Anything but an array is its own first element. */
  private static @Nullable String element(String value, int index) {
    List<String> all = value.startsWith("[") ? elements(value) : List.of(value);
    return index < all.size() ? all.get(index) : null;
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
