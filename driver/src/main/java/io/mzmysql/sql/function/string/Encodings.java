package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.Bytes;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Bytes as hexadecimal and base64 text. */
final class Encodings {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final Pattern SPACES = Pattern.compile("[\\s\\xA0]");

  private Encodings() {}

  static void register(Registry registry) {
    registry.add("HEX", 1, Encodings::hex);
    registry.add(
        "UNHEX",
        1,
        a ->
            a.bytes()
                .nullable()
                .returns(
                    Types.string((a.length(0) + 1) / 2, Collation.BINARY),
                    v -> unhex(Strings.get(v, 0))));
    registry.add(
        "TO_BASE64",
        1,
        a -> {
          long digits = (a.bytes().length(0) + 2) / 3 * 4;
          return Strings.returningNew(
              a, digits + Math.max(0, digits - 1) / 76, v -> Bytes.base64(v.bytes(0)));
        });
    registry.add(
        "FROM_BASE64",
        1,
        a ->
            a.bytes()
                .nullable()
                .returns(
                    Types.string(a.length(0) * 3 / 4, Collation.BINARY),
                    v -> fromBase64(Strings.get(v, 0))));
  }

  private static byte @Nullable [] unhex(String digits) {
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      return null;
    }
    return HEX.parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
  }

  private static Expression hex(Arguments a) {
    if (!Types.isNumber(a.type(0))) {
      return Strings.returningNew(a.bytes(), 2 * a.length(0), v -> HEX.formatHex(v.bytes(0)));
    }
    return Strings.returningNew(
        a.convert(Conversions::integer),
        2L * Long.BYTES,
        v -> Long.toHexString(v.integer(0)).toUpperCase(Locale.ROOT));
  }

  private static byte @Nullable [] fromBase64(String text) {
    String digits = SPACES.matcher(text).replaceAll("");
    try {
      return digits.length() % 4 == 0 ? Base64.getDecoder().decode(digits) : null;
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }
}
