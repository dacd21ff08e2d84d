package io.mzmysql.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A key with a certificate that is its own authority, made by the JDK's keytool. */
public record SelfSigned(Path store, Path certificate, Path key, Path pkcs1Key) {
  public static final String STORE_PASSWORD = "changeit";

  /** The length of what PKCS #8 puts before a 2048-bit RSA key. */
  private static final int PKCS8_HEADER = 26;

  /** Writes the files {@code name.p12}, {@code .crt}, {@code .key} and {@code .rsa}. */
  public static SelfSigned create(Path folder, String name) throws IOException {
    Path store = folder.resolve(name + ".p12");
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    command.addAll(
        List.of(
            "-genkeypair -keyalg RSA -keysize 2048 -ext san=ip:127.0.0.1 -alias key".split(" ")));
    command.addAll(
        List.of(
            "-dname", "CN=" + name, "-keystore", store.toString(), "-storepass", STORE_PASSWORD));
    Installation.run(command);
    try {
      return export(store, folder, name);
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private static SelfSigned export(Path store, Path folder, String name)
      throws IOException, GeneralSecurityException {
    KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
    byte[] key = keys.getKey("key", STORE_PASSWORD.toCharArray()).getEncoded();
    return new SelfSigned(
        store,
        pem(folder.resolve(name + ".crt"), "CERTIFICATE", keys.getCertificate("key").getEncoded()),
        pem(folder.resolve(name + ".key"), "PRIVATE KEY", key),
        pem(
            folder.resolve(name + ".rsa"),
            "RSA PRIVATE KEY",
            Arrays.copyOfRange(key, PKCS8_HEADER, key.length)));
  }

  /** Writes with CRLF line ends. */
  private static Path pem(Path file, String label, byte[] der) throws IOException {
    return Files.writeString(
        file,
        "-----BEGIN %1$s-----\r\n%2$s\r\n-----END %1$s-----\r\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(der)));
  }
}
