package io.mzmysql.sql.function.spatial;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import io.mzmysql.sql.function.spatial.Geometry.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The spatial functions. */
public final class SpatialFunctions {
  private static final MySqlType GEOMETRY = MySqlType.geometry("geometry");
  private static final int WEB_MERCATOR = 3857;

  /** Its text and WKB have the latitude first. */
  private static final int WGS_84 = 4326;

  /** MySQL reads such a point into radians and back, which can change the last digit. */
  private static final double DEGREE = 0.017453292519943278;

  private SpatialFunctions() {}

  public static void register(Registry registry) {
    registry.add(
        "POINT",
        2,
        a ->
            a.real()
                .nullable()
                .returns(GEOMETRY, v -> Geometry.point(v.real(0), v.real(1)).toValue(0)));
    registry.add(
        "ST_GEOMFROMTEXT ST_GEOMETRYFROMTEXT",
        1,
        2,
        a -> a.text(0).integer(1).nullable().returns(GEOMETRY, SpatialFunctions::fromText));
    registry.add(
        "ST_ASTEXT ST_ASWKT",
        1,
        a ->
            call(
                a,
                MySqlType.text(MySqlType.LONG_BYTES, a.settings().collation()),
                (g, v) -> shown(g, srid(v)).text()));
    registry.add(
        "ST_ASBINARY ST_ASWKB",
        1,
        a -> call(a, MySqlType.blob(MySqlType.LONG_BYTES), (g, v) -> wkb(shown(g, srid(v)))));
    registry.add(
        "ST_SRID", 1, a -> call(a, MySqlType.BIGINT, (g, v) -> Integer.toUnsignedLong(srid(v))));
    registry.add(
        "ST_GEOMETRYTYPE",
        1,
        a -> call(a, a.newText(20), (g, v) -> g.shape().name().replace("GEOMETRY", "GEOM")));
    registerCoordinates(registry);
    registerParts(registry);
  }

  private static void registerCoordinates(Registry registry) {
    registry.add("ST_X", 1, a -> coordinate(a, (g, v) -> shown(g, srid(v)).x()));
    registry.add("ST_Y", 1, a -> coordinate(a, (g, v) -> shown(g, srid(v)).y()));
    registry.add("ST_LONGITUDE", 1, a -> coordinate(a, (g, v) -> geographic(g, v).x()));
    registry.add("ST_LATITUDE", 1, a -> coordinate(a, (g, v) -> geographic(g, v).y()));
  }

  private static void registerParts(Registry registry) {
    Predicate<Shape> line = Shape.LINESTRING::equals;
    Predicate<Shape> polygon = Shape.POLYGON::equals;
    registry.add("ST_NUMPOINTS", 1, a -> count(a, line, g -> g.parts().size()));
    registry.add("ST_NUMGEOMETRIES", 1, a -> count(a, Shape::isCollection, g -> g.parts().size()));
    registry.add(
        "ST_NUMINTERIORRINGS ST_NUMINTERIORRING",
        1,
        a -> count(a, polygon, g -> g.parts().size() - 1));
    registry.add("ST_STARTPOINT", 1, a -> part(a, line, (g, v) -> 0));
    registry.add("ST_ENDPOINT", 1, a -> part(a, line, (g, v) -> g.parts().size() - 1));
    registry.add("ST_POINTN", 2, a -> part(a, line, (g, v) -> position(v) - 1));
    registry.add("ST_GEOMETRYN", 2, a -> part(a, Shape::isCollection, (g, v) -> position(v) - 1));
    registry.add("ST_EXTERIORRING", 1, a -> part(a, polygon, (g, v) -> 0));
    registry.add(
        "ST_INTERIORRINGN", 2, a -> part(a, polygon, (g, v) -> position(v) > 0 ? position(v) : -1));
  }

  private static Expression count(
      Arguments a, Predicate<Shape> fits, ToLongFunction<Geometry> count) {
    return call(a, MySqlType.BIGINT, (g, v) -> fits.test(g.shape()) ? count.applyAsLong(g) : null);
  }

  private static Expression part(
      Arguments a, Predicate<Shape> fits, ToLongBiFunction<Geometry, Values> index) {
    return call(
        a.integer(1),
        GEOMETRY,
        (g, v) -> {
          long at = index.applyAsLong(g, v);
          return fits.test(g.shape()) && at >= 0 && at < g.parts().size()
              ? g.parts().get((int) at).toValue(srid(v))
              : null;
        });
  }

  /** MySQL reads only the low 32 bits. */
  private static long position(Values v) {
    return v.integer(1) & 0xFFFF_FFFFL;
  }

  private static Expression coordinate(Arguments a, BiFunction<Geometry, Values, Double> read) {
    String name = a.name().toLowerCase(Locale.ROOT);
    boolean mariaDb = a.settings().dialect().isMariaDb();
    return call(
        a,
        MySqlType.DOUBLE,
        (g, v) -> {
          if (mariaDb && (g.shape() != Shape.POINT || srid(v) != 0)) {
            throw SqlError.unsupported(name + " of anything but a POINT with SRID 0 on MariaDB");
          }
          if (g.shape() != Shape.POINT) {
            throw new SqlError(
                3516,
                "22S01",
                "POINT value is a geometry of unexpected type %s in %s."
                    .formatted(g.shape(), name));
          }
          double value = read.apply(g, v);
          return srid(v) == WGS_84 ? value * DEGREE / DEGREE : value;
        });
  }

  private static Expression call(
      Arguments a, MySqlType type, BiFunction<Geometry, Values, @Nullable Object> body) {
    if (a.type(0).kind() != Kind.GEOMETRY && a.type(0).kind() != Kind.NULL) {
      throw SqlError.unsupported(a.name() + " of a value whose type is not a geometry");
    }
    return a.nullable()
        .returns(type, v -> body.apply(Geometry.read(buffer(v).position(Integer.BYTES)), v));
  }

  private static byte[] fromText(Values v) {
    long srid = v.size() > 1 ? v.integer(1) : 0;
    Geometry geometry = shown(WktParser.parse(v.text(0)), srid);
    if (srid == WGS_84) {
      requireOnEarth(geometry);
    }
    return geometry.toValue((int) srid);
  }

  private static void requireOnEarth(Geometry geometry) {
    if (Math.abs(geometry.x()) > 180) {
      throw new SqlError(3616, "22S02", "A longitude must be within [-180, 180].");
    }
    if (Math.abs(geometry.y()) > 90) {
      throw new SqlError(3617, "22S03", "A latitude must be within [-90, 90].");
    }
    geometry.parts().forEach(SpatialFunctions::requireOnEarth);
  }

  /** Between the stored order of the axes and that of the reference system, either way. */
  private static Geometry shown(Geometry geometry, long srid) {
    if (srid != 0 && srid != WEB_MERCATOR && srid != WGS_84) {
      throw SqlError.unsupported("coordinates under an SRID other than 0, 3857 and 4326");
    }
    return srid == WGS_84 ? geometry.withAxesSwapped() : geometry;
  }

  private static Geometry geographic(Geometry point, Values v) {
    if (srid(v) != WGS_84) {
      throw SqlError.unsupported("latitude and longitude under an SRID other than 4326");
    }
    return point;
  }

  private static byte[] wkb(Geometry geometry) {
    byte[] value = geometry.toValue(0);
    return Arrays.copyOfRange(value, Integer.BYTES, value.length);
  }

  private static int srid(Values v) {
    return buffer(v).getInt();
  }

  private static ByteBuffer buffer(Values v) {
    return ByteBuffer.wrap(v.bytes(0)).order(ByteOrder.LITTLE_ENDIAN);
  }
}
