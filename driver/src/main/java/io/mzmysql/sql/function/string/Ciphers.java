package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES_ENCRYPT and AES_DECRYPT in the modes ECB and CBC, and reading what COMPRESS wrote. */
final class Ciphers {
  private static final int BLOCK = 16;
  private static final int LENGTH_BYTES = 4;
  private static final Pattern MODE = Pattern.compile("aes-(128|192|256)-(ecb|cbc)");

  private Ciphers() {}

  static void register(Registry registry) {
    registry.add(
        "AES_ENCRYPT",
        2,
        3,
        a -> aes(a, Cipher.ENCRYPT_MODE, (a.bytes().length(0) / BLOCK + 1) * BLOCK));
    registry.add("AES_DECRYPT", 2, 3, a -> aes(a, Cipher.DECRYPT_MODE, a.bytes().length(0)));
    registry.add(
        "UNCOMPRESS",
        1,
        a ->
            a.bytes()
                .nullable()
                .returns(MySqlType.blob(MySqlType.LONG_BYTES), Ciphers::uncompress));
    registry.add(
        "UNCOMPRESSED_LENGTH",
        1,
        a ->
            a.bytes().nullable().returns(Types.integer(9, false), v -> declaredLength(v.bytes(0))));
  }

  private static Expression aes(Arguments a, int direction, long length) {
    String name = a.name().toLowerCase(Locale.ROOT);
    return a.nullable()
        .returns(
            Types.string(length, Collation.BINARY),
            v -> {
              try {
                return v.bytes(0).length == 0 && direction == Cipher.DECRYPT_MODE
                    ? null
                    : cipher(v, direction, name).doFinal(v.bytes(0));
              } catch (BadPaddingException | IllegalBlockSizeException wrongKeyOrData) {
                return null;
              } catch (GeneralSecurityException e) {
                throw SqlError.unsupported("AES on this JVM");
              }
            });
  }

  private static Cipher cipher(Values v, int direction, String name)
      throws GeneralSecurityException {
    String setting =
        String.valueOf(v.frame().session().systemVariable("block_encryption_mode", false).value());
    Matcher mode = MODE.matcher(setting);
    if (!mode.matches()) {
      throw SqlError.unsupported("the block_encryption_mode " + setting);
    }
    var key =
        new SecretKeySpec(folded(v.bytes(1), Integer.parseInt(mode.group(1)) / Byte.SIZE), "AES");
    Cipher cipher =
        Cipher.getInstance("AES/" + mode.group(2).toUpperCase(Locale.ROOT) + "/PKCS5Padding");
    if (mode.group(2).equals("ecb")) {
      cipher.init(direction, key);
    } else if (v.size() < 3) {
      throw new SqlError(
          1582, "42000", "Incorrect parameter count in the call to native function '" + name + "'");
    } else if (v.bytes(2).length < BLOCK) {
      throw new SqlError(
          1882,
          "HY000",
          "The initialization vector supplied to %s is too short. Must be at least 16 bytes long"
              .formatted(name));
    } else {
      cipher.init(direction, key, new IvParameterSpec(v.bytes(2), 0, BLOCK));
    }
    return cipher;
  }

  /** MySQL makes a key of any password by laying its bytes over each other. */
  private static byte[] folded(byte[] password, int length) {
    byte[] key = new byte[length];
    for (int i = 0; i < password.length; i++) {
      key[i % length] ^= password[i];
    }
    return key;
  }

  private static long declaredLength(byte[] packed) {
    return packed.length <= LENGTH_BYTES
        ? 0
        : ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).getInt() & 0x3FFF_FFFF;
  }

  private static byte @Nullable [] uncompress(Values v) {
    byte[] packed = v.bytes(0);
    long length = declaredLength(packed);
    if (packed.length <= LENGTH_BYTES || !Strings.fits((double) length, v)) {
      return packed.length == 0 ? packed : null;
    }
    try (var in =
        new InflaterInputStream(
            new ByteArrayInputStream(packed, LENGTH_BYTES, packed.length - LENGTH_BYTES))) {
      byte[] plain = in.readNBytes((int) length);
      return in.read() < 0 ? plain : null;
    } catch (IOException damaged) {
      return null;
    }
  }
}
