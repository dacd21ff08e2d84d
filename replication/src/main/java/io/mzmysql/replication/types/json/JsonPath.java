package io.mzmysql.replication.types.json;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path into a document, such as {@code $.orders[last].*}. */
public record JsonPath(List<Leg> legs) {
  /** {@code $}. */
  public static final JsonPath ROOT = new JsonPath(List.of());

  /** A value and everything inside it. */
  public static final JsonPath EVERYTHING = new JsonPath(List.of(Wildcard.DESCENDANTS));

  /** Keys that a path may hold without quotes: ECMAScript's identifiers. */
  static final Pattern BARE_KEY =
      Pattern.compile(
          "[\\p{L}\\p{Nl}$_][\\p{L}\\p{Nl}\\p{Mn}\\p{Mc}\\p{Nd}\\p{Pc}$\\u200C\\u200D]*");

  /** One step of a path. */
  public sealed interface Leg {}

  /** {@code .key}. */
  record Member(String key, String quotedKey) implements Leg {
    Member(String key) {
      this(key, new Json.Text(key).toString());
    }
  }

  /** {@code [3]} or {@code [last - 3]}. */
  record Index(int distance, boolean fromEnd) implements Leg {
    /** The position in an array of a size; it may lie outside. */
    int position(int size) {
      return fromEnd ? size - 1 - distance : distance;
    }

    @Override
    public String toString() {
      return !fromEnd ? Integer.toString(distance) : distance == 0 ? "last" : "last-" + distance;
    }
  }

  /** {@code [1 to last]}. */
  record Range(Index first, Index last) implements Leg {}

  /** {@code .*}, {@code [*]} and {@code **}. */
  enum Wildcard implements Leg {
    MEMBERS,
    ELEMENTS,
    DESCENDANTS
  }

  /** A value's place in a document. */
  public record Place(@Nullable Place parent, Object step) {
    static final Place ROOT = new Place(null, "$");

    /** The path that leads to the place. */
    @Override
    public String toString() {
      if (parent == null) {
        return "$";
      } else if (step instanceof String key) {
        return parent + "." + (BARE_KEY.matcher(key).matches() ? key : new Json.Text(key));
      }
      return parent + "[" + step + "]";
    }
  }

  /**
   * Reads a path as MySQL does.
   *
   * @throws JsonException if the text is not a path
   */
  public static JsonPath parse(String text) {
    return new JsonPath(new JsonPathParser(text).legs());
  }

  /** Whether the path has a wildcard or a range. */
  public boolean mayMatchMany() {
    return legs.stream().anyMatch(leg -> leg instanceof Wildcard || leg instanceof Range);
  }

  public boolean endsInIndex() {
    return !legs.isEmpty() && legs.get(legs.size() - 1) instanceof Index;
  }

  /** The text of a path that matches one place at most, with any {@code last} kept. */
  public String text() {
    Place place = Place.ROOT;
    for (Leg leg : legs) {
      place = new Place(place, leg instanceof Member member ? member.key() : leg);
    }
    return place.toString();
  }

  /** The values that the path matches. A value that is no array counts as an array of itself. */
  public List<Json> find(Json document) {
    var found = new ArrayList<Json>(1);
    visit(document, (place, value) -> found.add(value));
    return found;
  }

  /** Calls the visitor once for each match, in MySQL's order. */
  public void visit(Json document, BiConsumer<Place, Json> visitor) {
    JsonSearch.run(legs, document, true, visitor);
  }

  /** As {@link #visit}, but an index matches only within an array. */
  public void visitStrictly(Json document, BiConsumer<Place, Json> visitor) {
    JsonSearch.run(legs, document, false, visitor);
  }
}
