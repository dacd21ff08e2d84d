package io.mzmysql.replication.upstream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.Socket;
import java.sql.SQLException;

/**
 * Reads the server's version before Connector/J does. One that is too old is refused before TLS or
 * the login can fail for another reason, and one that would mislead Connector/J is reworded.
 */
final class GreetedSocket extends Socket {
  /** The packet's length, which fits one byte, its number, and the protocol's. */
  private static final int HEADER = 5;

  private static final String AFTER_LENGTH = "\0\0\0\n";

  private boolean greeted;

  @Override
  public InputStream getInputStream() throws IOException {
    InputStream in = super.getInputStream();
    if (greeted) {
      return in;
    }
    greeted = true;
    String start = read(in, HEADER);
    if (start.endsWith(AFTER_LENGTH) && start.charAt(0) > 0) {
      String[] fields = read(in, start.charAt(0) - 1).split("\0", 2);
      fields[0] = checked(fields[0]);
      String body = String.join("\0", fields);
      start = (char) (1 + body.length()) + AFTER_LENGTH + body;
    }
    return new SequenceInputStream(new ByteArrayInputStream(start.getBytes(ISO_8859_1)), in);
  }

  private static String read(InputStream in, int length) throws IOException {
    return new String(in.readNBytes(length), ISO_8859_1);
  }

  private static String checked(String version) throws IOException {
    try {
      ServerVersion parsed = ServerVersion.parse(version);
      parsed.requireSupported();
      return parsed.forConnectorJ(version);
    } catch (SQLException tooOld) {
      throw new IOException(tooOld);
    }
  }
}
