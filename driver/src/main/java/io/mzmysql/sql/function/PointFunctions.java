package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;

/** Functions that read a point on a plane. A geometry is its SRID, then little-endian WKB. */
final class PointFunctions {
  private static final int POINT_BYTES = 25;
  private static final int TYPE_AT = 5;
  private static final int X_AT = 9;
  private static final int Y_AT = 17;

  private PointFunctions() {}

  static void register(Registry registry) {
    registry.add("ST_SRID", 1, a -> ofPoint(a, MySqlType.BIGINT, point -> 0L));
    registry.add("ST_X", 1, a -> ofPoint(a, MySqlType.DOUBLE, point -> point.getDouble(X_AT)));
    registry.add("ST_Y", 1, a -> ofPoint(a, MySqlType.DOUBLE, point -> point.getDouble(Y_AT)));
    registry.add(
        "ST_ASTEXT ST_ASWKT",
        1,
        a ->
            ofPoint(
                a,
                MySqlType.text(MySqlType.LONG_BYTES, a.settings().collation()),
                PointFunctions::text));
  }

  private static String text(ByteBuffer point) {
    return "POINT(%s %s)"
        .formatted(
            ValueText.of(point.getDouble(X_AT), MySqlType.DOUBLE),
            ValueText.of(point.getDouble(Y_AT), MySqlType.DOUBLE));
  }

  private static Expression ofPoint(
      Arguments a, MySqlType type, Function<ByteBuffer, Object> read) {
    String name = a.name();
    return a.bytes()
        .nullable()
        .returns(
            type,
            v -> {
              ByteBuffer geometry = ByteBuffer.wrap(v.bytes(0)).order(ByteOrder.LITTLE_ENDIAN);
              if (geometry.limit() != POINT_BYTES
                  || geometry.getInt(0) != 0
                  || geometry.getInt(TYPE_AT) != 1) {
                throw SqlError.unsupported(name + " of anything but a POINT with SRID 0");
              }
              return read.apply(geometry);
            });
  }
}
