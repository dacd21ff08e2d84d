package io.mzmysql.sql.function.spatial;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.types.DoubleText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A point, or a list of parts: a line's points, a polygon's rings, or a collection's members.
 *
 * @param x of a point; otherwise 0
 */
record Geometry(Shape shape, double x, double y, List<Geometry> parts) {
  /** In the order of their codes in WKB, which start at 1. */
  enum Shape {
    POINT,
    LINESTRING,
    POLYGON,
    MULTIPOINT,
    MULTILINESTRING,
    MULTIPOLYGON,
    GEOMETRYCOLLECTION;

    boolean isCollection() {
      return compareTo(MULTIPOINT) >= 0;
    }

    /** The shape of the parts, unless this is a point or may hold any. */
    Shape part() {
      return values()[ordinal() - (isCollection() ? MULTIPOINT.ordinal() : 1)];
    }
  }

  private static final int HEADER_BYTES = 1 + Integer.BYTES;

  static Geometry point(double x, double y) {
    return new Geometry(Shape.POINT, x, y, List.of());
  }

  static Geometry of(Shape shape, List<Geometry> parts) {
    return new Geometry(shape, 0, 0, parts);
  }

  /** Reads WKB that MySQL has checked. */
  static Geometry read(ByteBuffer wkb) {
    wkb.get();
    return read(Shape.values()[wkb.getInt() - 1], wkb);
  }

  private static Geometry read(Shape shape, ByteBuffer wkb) {
    if (shape == Shape.POINT) {
      return point(wkb.getDouble(), wkb.getDouble());
    }
    var parts = new ArrayList<Geometry>();
    for (int left = wkb.getInt(); left > 0; left--) {
      parts.add(shape.isCollection() ? read(wkb) : read(shape.part(), wkb));
    }
    return of(shape, parts);
  }

  /** The run-time value. */
  byte[] toValue(int srid) {
    var out = ByteBuffer.allocate(Integer.BYTES + size(true)).order(ByteOrder.LITTLE_ENDIAN);
    write(out.putInt(srid), true);
    return out.array();
  }

  Geometry withAxesSwapped() {
    return new Geometry(shape, y, x, parts.stream().map(Geometry::withAxesSwapped).toList());
  }

  /** The well-known text. */
  String text() {
    return shape + (shape != Shape.POINT && parts.isEmpty() ? " EMPTY" : body());
  }

  private String body() {
    return switch (shape) {
      case POINT -> "(" + coordinates() + ")";
      case LINESTRING -> parts.stream().map(Geometry::coordinates).collect(joining(",", "(", ")"));
      case GEOMETRYCOLLECTION -> parts.stream().map(Geometry::text).collect(joining(",", "(", ")"));
      default -> parts.stream().map(Geometry::body).collect(joining(",", "(", ")"));
    };
  }

  private String coordinates() {
    return DoubleText.of(x) + " " + DoubleText.of(y);
  }

  private int size(boolean withHeader) {
    int own = shape == Shape.POINT ? 2 * Double.BYTES : Integer.BYTES;
    return (withHeader ? HEADER_BYTES + own : own)
        + parts.stream().mapToInt(part -> part.size(shape.isCollection())).sum();
  }

  private void write(ByteBuffer out, boolean withHeader) {
    if (withHeader) {
      out.put((byte) 1).putInt(shape.ordinal() + 1);
    }
    if (shape == Shape.POINT) {
      out.putDouble(x).putDouble(y);
    } else {
      out.putInt(parts.size());
      parts.forEach(part -> part.write(out, shape.isCollection()));
    }
  }
}
