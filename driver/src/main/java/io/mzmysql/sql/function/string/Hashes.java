package io.mzmysql.sql.function.string;

import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Digests and checksums of a string's bytes. */
final class Hashes {
  private static final Set<Long> SHA2_BITS = Set.of(224L, 256L, 384L, 512L);

  private Hashes() {}

  static void register(Registry registry) {
    registry.add("MD5", 1, a -> Strings.returningNew(a.bytes(), 32, optional(a, "MD5")));
    registry.add("SHA1 SHA", 1, a -> Strings.returningNew(a.bytes(), 40, optional(a, "SHA-1")));
    registry.add(
        "SHA2",
        2,
        a ->
            Strings.returningNew(
                a.bytes(0).integer(1),
                sha2Bits(Strings.knownCount(a, 1, 512)) / 4,
                v -> {
                  long bits = sha2Bits(v.integer(1));
                  return SHA2_BITS.contains(bits) ? digest("SHA-" + bits, v) : null;
                }));
    registry.add(
        "CRC32",
        1,
        a ->
            a.bytes()
                .returns(
                    Types.integer(10, true),
                    v -> {
                      var checksum = new CRC32();
                      checksum.update(v.bytes(0));
                      return checksum.getValue();
                    }));
  }

  /** From 9.6, MySQL has the old digests only if a component is installed. */
  private static Function<Values, @Nullable String> optional(Arguments a, String algorithm) {
    boolean builtIn = a.settings().dialect() != Dialect.MYSQL_9;
    return v -> {
      if (!builtIn) {
        v.frame().session().requireFunction(a.name());
      }
      return digest(algorithm, v);
    };
  }

  private static long sha2Bits(long asked) {
    return asked == 0 ? 256 : asked;
  }

  private static String digest(String algorithm, Values v) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(v.bytes(0)));
    } catch (NoSuchAlgorithmException e) {
      throw SqlError.unsupported(algorithm + " on this JVM");
    }
  }
}
