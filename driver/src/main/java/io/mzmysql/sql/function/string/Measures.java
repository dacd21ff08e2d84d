package io.mzmysql.sql.function.string;

import static io.mzmysql.sql.function.Registry.MANY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.replication.types.Bytes;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.io.ByteArrayOutputStream;

/** The lengths of strings, and the codes of their characters. */
final class Measures {
  private static final MySqlType COUNT = Types.integer(9, false);

  private Measures() {}

  static void register(Registry registry) {
    registry.add("LENGTH OCTET_LENGTH", 1, a -> a.string().returns(COUNT, Measures::bytes));
    registry.add("BIT_LENGTH", 1, a -> a.string().returns(COUNT, v -> Byte.SIZE * bytes(v)));
    registry.add(
        "CHAR_LENGTH CHARACTER_LENGTH",
        1,
        a -> a.string().returns(COUNT, v -> (long) Strings.length(Strings.get(v, 0))));
    registry.add(
        "ASCII",
        1,
        a ->
            a.bytes()
                .returns(
                    Types.integer(2, false),
                    v -> v.bytes(0).length == 0 ? 0L : v.bytes(0)[0] & 0xFFL));
    registry.add("ORD", 1, a -> a.string().returns(Types.integer(20, false), Measures::firstCode));
    registry.add(
        "CHAR",
        1,
        MANY,
        a ->
            a.convert(Conversions::integer)
                .seesNulls()
                .nullable()
                .returns(MySqlType.varbinary(4L * a.size()), Measures::fromCodes));
  }

  private static long bytes(Values v) {
    return v.value(0) instanceof byte[] bytes
        ? bytes.length
        : Strings.byteLength(v.text(0), v.type(0).collation());
  }

  private static long firstCode(Values v) {
    String chars = Strings.get(v, 0);
    String first = chars.substring(0, Strings.advance(chars, 0, 1));
    byte[] bytes =
        v.type(0).isBinary() ? first.getBytes(ISO_8859_1) : v.type(0).characterSet().encode(first);
    return Bytes.bigEndian(bytes, 0, bytes.length);
  }

  private static byte[] fromCodes(Values v) {
    var out = new ByteArrayOutputStream();
    for (int i = 0; i < v.size(); i++) {
      if (v.get(i) != null) {
        int code = (int) v.integer(i);
        for (int shift = 24; shift >= 0; shift -= Byte.SIZE) {
          if (shift == 0 || code >>> shift != 0) {
            out.write(code >>> shift);
          }
        }
      }
    }
    return out.toByteArray();
  }
}
