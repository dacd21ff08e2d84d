package io.mzmysql.replication.upstream;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads certificates and keys from PEM text. */
final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z ]+)-----([A-Za-z0-9+/=\\s]+)-----END ");
  private static final byte[] PKCS8_RSA_HEADER =
      HexFormat.of().parseHex("020100300d06092a864886f70d0101010500");

  private Pem() {}

  static List<Certificate> certificates(String option, String pem) throws GeneralSecurityException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    List<Certificate> certificates = new ArrayList<>();
    for (byte[] der : blocks(pem, "CERTIFICATE")) {
      certificates.add(factory.generateCertificate(new ByteArrayInputStream(der)));
    }
    if (certificates.isEmpty()) {
      throw new GeneralSecurityException(
          option + " holds no certificate. Give a PEM file with BEGIN CERTIFICATE blocks.");
    }
    return certificates;
  }

  /** Reads PKCS #8, or the PKCS #1 that MySQL and Cloud SQL write and the JDK cannot read. */
  static PrivateKey privateKey(String pem, PublicKey certified) throws GeneralSecurityException {
    byte[] der =
        Stream.concat(
                blocks(pem, "PRIVATE KEY").stream(),
                blocks(pem, "RSA PRIVATE KEY").stream().map(Pem::toPkcs8))
            .findFirst()
            .orElseThrow(
                () ->
                    new GeneralSecurityException(
                        "sslKey holds no unencrypted PKCS #8 or RSA key. Convert it with: openssl"
                            + " pkcs8 -topk8 -nocrypt -in old.pem -out new.pem"));
    return KeyFactory.getInstance(certified.getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(der));
  }

  private static byte[] toPkcs8(byte[] pkcs1) {
    int length = PKCS8_RSA_HEADER.length + 4 + pkcs1.length;
    return ByteBuffer.allocate(4 + length)
        .putInt(0x3082_0000 | length)
        .put(PKCS8_RSA_HEADER)
        .putInt(0x0482_0000 | pkcs1.length)
        .put(pkcs1)
        .array();
  }

  private static List<byte[]> blocks(String pem, String label) {
    return BLOCK
        .matcher(pem)
        .results()
        .filter(block -> block.group(1).equals(label))
        .map(block -> Base64.getMimeDecoder().decode(block.group(2)))
        .toList();
  }
}
