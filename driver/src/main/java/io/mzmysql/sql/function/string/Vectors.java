package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Registry;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Locale;
import java.util.StringJoiner;

/** The functions that read and write VECTOR values. */
final class Vectors {
  private static final int MAX_DIMENSIONS = 16_383;
  private static final MathContext DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  private Vectors() {}

  static void register(Registry registry) {
    registry.add(
        "VECTOR_DIM",
        1,
        a ->
            a.bytes().returns(Types.integer(9, false), v -> (long) floats(v.bytes(0)).remaining()));
    registry.add(
        "VECTOR_TO_STRING FROM_VECTOR",
        1,
        a ->
            Strings.returningNew(a.bytes(), 16L * MAX_DIMENSIONS, v -> toText(floats(v.bytes(0)))));
    registry.add(
        "STRING_TO_VECTOR TO_VECTOR",
        1,
        a ->
            a.text()
                .nullable()
                .returns(MySqlType.vector(MAX_DIMENSIONS), v -> parse(v.text(0).strip())));
  }

  private static FloatBuffer floats(byte[] bytes) {
    if (bytes.length % Float.BYTES != 0) {
      throw invalid();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
  }

  private static String toText(FloatBuffer floats) {
    var text = new StringJoiner(",", "[", "]");
    while (floats.hasRemaining()) {
      float value = floats.get();
      // Rounded from the exact value first, as C's printf does.
      double rounded = Math.copySign(new BigDecimal(value, DIGITS).doubleValue(), value);
      text.add(String.format(Locale.ROOT, "%.5e", rounded));
    }
    return text.toString();
  }

  private static byte[] parse(String text) {
    if (!text.startsWith("[") || !text.endsWith("]")) {
      throw invalid();
    }
    String[] elements = text.substring(1, text.length() - 1).split(",", -1);
    var bytes = ByteBuffer.allocate(elements.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (String element : elements) {
      bytes.putFloat(element(element.strip()));
    }
    return bytes.array();
  }

  private static float element(String text) {
    try {
      float value = new BigDecimal(text).floatValue();
      if (Float.isInfinite(value)) {
        throw invalid();
      }
      return text.startsWith("-") ? -Math.abs(value) : value;
    } catch (NumberFormatException e) {
      throw invalid();
    }
  }

  private static SqlError invalid() {
    return new SqlError(6138, "HY000", "Data cannot be converted to a valid vector");
  }
}
