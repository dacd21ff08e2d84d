package io.mzmysql.sql.function.spatial;

import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.spatial.Geometry.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads well-known text in its usual forms, and refuses all else, whether MySQL reads it or not.
 */
final class WktParser {
  private static final int MAX_DEPTH = 50;
  private static final int FEWEST_IN_RING = 4;
  private static final String NUMBER = "([-+]?\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d{1,2})?)";
  private static final Pattern COORDINATES = Pattern.compile("\\s*" + NUMBER + "\\s+" + NUMBER);
  private static final Pattern SHAPE =
      Pattern.compile("(?i)\\s*((?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)");
  private static final Pattern EMPTY = Pattern.compile("(?i)\\s+EMPTY|\\s*\\(\\s*\\)");
  private static final Pattern OPEN = Pattern.compile("\\s*\\(");
  private static final Pattern OPEN_TWICE = Pattern.compile("\\s*\\(\\s*\\(");
  private static final Pattern COMMA = Pattern.compile("\\s*,");
  private static final Pattern CLOSE = Pattern.compile("\\s*\\)");
  private static final Pattern END = Pattern.compile("\\s*\\z");

  private final Matcher in;
  private int at;

  private WktParser(String text) {
    in = END.matcher(text);
  }

  static Geometry parse(String text) {
    var parser = new WktParser(text);
    Geometry geometry = parser.tagged(0);
    require(parser.accept(END));
    return geometry;
  }

  private Geometry tagged(int depth) {
    require(depth < MAX_DEPTH && accept(SHAPE));
    Shape shape = Shape.valueOf(in.group(1).toUpperCase(Locale.ROOT));
    if (shape != Shape.GEOMETRYCOLLECTION) {
      return body(shape);
    }
    return Geometry.of(shape, accept(EMPTY) ? List.of() : list(() -> tagged(depth + 1)));
  }

  private Geometry body(Shape shape) {
    List<Geometry> parts =
        switch (shape) {
          case POINT, LINESTRING -> list(this::point);
          case MULTIPOINT -> points();
          default -> list(() -> body(shape.part()));
        };
    require(
        switch (shape) {
          case POINT -> parts.size() == 1;
          case LINESTRING -> parts.size() > 1;
          case POLYGON -> parts.stream().map(Geometry::parts).allMatch(WktParser::isRing);
          default -> true;
        });
    return shape == Shape.POINT ? parts.get(0) : Geometry.of(shape, parts);
  }

  /** Either each point has parentheses, or none. */
  private List<Geometry> points() {
    int start = at;
    boolean enclosed = accept(OPEN_TWICE);
    at = start;
    return list(() -> enclosed ? body(Shape.POINT) : point());
  }

  private Geometry point() {
    require(accept(COORDINATES));
    double x = Double.parseDouble(in.group(1));
    double y = Double.parseDouble(in.group(2));
    require(Double.isFinite(x + y));
    return Geometry.point(x, y);
  }

  private List<Geometry> list(Supplier<Geometry> item) {
    var items = new ArrayList<Geometry>();
    require(accept(OPEN));
    do {
      items.add(item.get());
    } while (accept(COMMA));
    require(accept(CLOSE));
    return items;
  }

  private static boolean isRing(List<Geometry> points) {
    return points.size() >= FEWEST_IN_RING && points.get(0).equals(points.get(points.size() - 1));
  }

  private boolean accept(Pattern token) {
    boolean found = in.usePattern(token).region(at, in.regionEnd()).lookingAt();
    at = found ? in.end() : at;
    return found;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw SqlError.unsupported("a geometry's text that is malformed or in an unusual form");
    }
  }
}
