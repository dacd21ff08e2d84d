package io.mzmysql.replication.lexer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Writes names and text into MySQL statements so that they stay names and text. */
public final class Quote {
  private Quote() {}

  /** A name in backticks. */
  public static String name(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  /** A utf8mb4 literal for a statement that we run. It means the same under every sql_mode. */
  public static String text(String text) {
    return text.indexOf('\\') < 0
        ? "_utf8mb4'" + text.replace("'", "''") + '\''
        : "_utf8mb4 " + bytes(text.getBytes(UTF_8));
  }

  /** A binary literal. */
  public static String bytes(byte[] bytes) {
    return "x'" + HexFormat.of().formatHex(bytes) + '\'';
  }

  /** A string as SHOW CREATE TABLE prints it, for people to read. */
  public static String shown(String text) {
    return '\''
        + text.replace("\\", "\\\\")
            .replace("'", "''")
            .replace("\0", "\\0")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + '\'';
  }
}
