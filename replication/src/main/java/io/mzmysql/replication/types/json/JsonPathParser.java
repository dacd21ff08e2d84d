package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.json.JsonPath.Index;
import io.mzmysql.replication.types.json.JsonPath.Leg;
import io.mzmysql.replication.types.json.JsonPath.Member;
import io.mzmysql.replication.types.json.JsonPath.Range;
import io.mzmysql.replication.types.json.JsonPath.Wildcard;
import java.util.ArrayList;
import java.util.List;

/** Reads the text of a path. */
final class JsonPathParser {
  private static final String SPACES = " \t\n\r\f\u000B";
  private static final long MAX_INDEX = 0xFFFF_FFFFL;

  private final String text;
  private int at;

  JsonPathParser(String text) {
    this.text = text;
  }

  List<Leg> legs() {
    require(skip("$"));
    var legs = new ArrayList<Leg>();
    for (skipSpaces(); at < text.length(); skipSpaces()) {
      legs.add(leg());
    }
    require(legs.isEmpty() || legs.get(legs.size() - 1) != Wildcard.DESCENDANTS);
    return List.copyOf(legs);
  }

  private Leg leg() {
    if (skip("**")) {
      require(!text.startsWith("*", at));
      return Wildcard.DESCENDANTS;
    }
    if (skip(".")) {
      return skip("*") ? Wildcard.MEMBERS : new Member(key());
    }
    require(skip("["));
    Leg leg = skip("*") ? Wildcard.ELEMENTS : indexOrRange();
    require(skip("]"));
    return leg;
  }

  private String key() {
    if (text.startsWith("\"", at)) {
      var parser = new JsonParser(text, at, Double::parseDouble);
      String key = parser.string();
      at = parser.position();
      return key;
    }
    int start = at;
    while (at < text.length() && (SPACES + ".[*").indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String key = text.substring(start, at);
    require(JsonPath.BARE_KEY.matcher(key).matches());
    return key;
  }

  private Leg indexOrRange() {
    Index first = index();
    if (!skipSpaces() || !skip("to")) {
      return first;
    }
    require(skipSpaces());
    Index last = index();
    require(first.fromEnd() != last.fromEnd() || first.position(0) <= last.position(0));
    return new Range(first, last);
  }

  private Index index() {
    if (!skip("last")) {
      return new Index(number(), false);
    }
    int afterLast = at;
    if (skip("-")) {
      return new Index(number(), true);
    }
    at = afterLast;
    return new Index(0, true);
  }

  private int number() {
    skipSpaces();
    int start = at;
    long value = 0;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      value = value * 10 + (text.charAt(at++) - '0');
      require(value <= MAX_INDEX);
    }
    require(at > start);
    return (int) Math.min(value, Integer.MAX_VALUE);
  }

  private boolean skip(String expected) {
    skipSpaces();
    boolean found = text.startsWith(expected, at);
    if (found) {
      at += expected.length();
    }
    return found;
  }

  private boolean skipSpaces() {
    int start = at;
    while (at < text.length() && SPACES.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at > start;
  }

  private void require(boolean valid) {
    if (!valid) {
      throw new JsonException("Invalid JSON path expression.", at);
    }
  }
}
