package io.mzmysql.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MySQL's community build has no login method that asks for the password, so a stub does. */
class ClearTextPasswordTest {
  private static final String PASSWORD = "never-in-the-clear";
  private static final String CLEAR = "mysql_clear_password";

  /** Protocol 4.1 with login plugins, and no TLS. */
  private static final int CAPABILITIES = 0x002F_A20F;

  @ParameterizedTest
  @CsvSource({
    "DISABLED, true",
    "DISABLED, false",
    "PREFERRED, true",
    "PREFERRED, false",
    "REQUIRED, true"
  })
  void passwordIsNotSentWithoutTls(String sslMode, boolean asksAtOnce) throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      FutureTask<String> received = new FutureTask<>(() -> askForPassword(server, asksAtOnce));
      new Thread(received).start();
      String url =
          "jdbc:mzmysql://u:%s@127.0.0.1:%d/d?sslMode=%s"
              .formatted(PASSWORD, server.getLocalPort(), sslMode);
      assertThatThrownBy(() -> Mirror.open(url))
          .isInstanceOf(SQLException.class)
          .hasMessageMatching("(?s).*(SSL|TLS).*");
      assertThat(received.get()).doesNotContain(PASSWORD);
    }
  }

  /** Gives what the client sent. */
  private static String askForPassword(ServerSocket server, boolean atOnce) throws IOException {
    try (Socket client = server.accept()) {
      send(client.getOutputStream(), 0, greeting(atOnce ? CLEAR : "caching_sha2_password"));
      String login = receive(client.getInputStream());
      if (login.isEmpty()) {
        return login;
      }
      send(client.getOutputStream(), 2, ("þ" + CLEAR + "\0").getBytes(ISO_8859_1));
      return login + receive(client.getInputStream());
    }
  }

  private static byte[] greeting(String plugin) {
    ByteBuffer out = ByteBuffer.allocate(52 + plugin.length()).order(ByteOrder.LITTLE_ENDIAN);
    out.put("\n8.4.0\0".getBytes(ISO_8859_1)).putInt(1).put("12345678\0".getBytes(ISO_8859_1));
    out.putShort((short) CAPABILITIES).put((byte) 45).putShort((short) 2);
    out.putShort((short) (CAPABILITIES >> 16)).put((byte) 21).put(new byte[10]);
    return out.put(("123456789012\0" + plugin + "\0").getBytes(ISO_8859_1)).array();
  }

  private static void send(OutputStream out, int sequence, byte[] payload) throws IOException {
    out.write(new byte[] {(byte) payload.length, 0, 0, (byte) sequence});
    out.write(payload);
  }

  /** Empty if the client hung up. */
  private static String receive(InputStream in) throws IOException {
    byte[] header = in.readNBytes(4);
    int length = header.length < 4 ? 0 : (header[0] & 0xFF) | (header[1] & 0xFF) << 8;
    return new String(in.readNBytes(length), ISO_8859_1);
  }
}
