package io.mzmysql.replication.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mzmysql.replication.settings.Secret;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A salted slow hash, by which a password is checked while MySQL is lost. */
final class PasswordHash {
  private static final String ALGORITHM = "PBKDF2WithHmacSHA512";
  private static final int ITERATIONS = 210_000;
  private static final int SALT_BYTES = 16;

  private PasswordHash() {}

  static String of(Secret password) {
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    return of(password, salt);
  }

  static boolean matches(String hash, Secret password) {
    byte[] salt = HexFormat.of().parseHex(hash, 0, 2 * SALT_BYTES);
    return MessageDigest.isEqual(hash.getBytes(US_ASCII), of(password, salt).getBytes(US_ASCII));
  }

  private static String of(Secret password, byte[] salt) {
    try {
      PBEKeySpec spec = new PBEKeySpec(password.value().toCharArray(), salt, ITERATIONS, 512);
      byte[] hash = SecretKeyFactory.getInstance(ALGORITHM).generateSecret(spec).getEncoded();
      return HexFormat.of().formatHex(salt) + HexFormat.of().formatHex(hash);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM lacks " + ALGORITHM, e);
    }
  }
}
