package io.mzmysql.replication.upstream;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.LoggerFactory;

/**
 * The JVM uses the processor's AES instructions only in code that has been called thousands of
 * times, which TLS records reach after some 100 MB. Tiny messages get there in milliseconds.
 */
final class CipherWarmUp {
  private static final int MESSAGES = 8000;
  private static final int MESSAGE_BYTES = 48;
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private CipherWarmUp() {}

  static void startOnce() {
    if (!STARTED.getAndSet(true)) {
      Thread thread = new Thread(CipherWarmUp::run, "mzmysql-cipher-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void run() {
    SecretKeySpec key = new SecretKeySpec(new byte[32], "AES");
    GCMParameterSpec nonce = new GCMParameterSpec(128, new byte[12]);
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
      byte[] sealed = cipher.doFinal(new byte[MESSAGE_BYTES]);
      for (int i = 0; i < MESSAGES; i++) {
        cipher.init(Cipher.DECRYPT_MODE, key, nonce);
        cipher.doFinal(ByteBuffer.wrap(sealed), ByteBuffer.allocate(MESSAGE_BYTES));
      }
    } catch (GeneralSecurityException e) {
      LoggerFactory.getLogger(CipherWarmUp.class).debug("AES-GCM was not warmed up", e);
    }
  }
}
