package io.mzmysql.replication.types.text;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.types.Bytes;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * IP addresses as text, numbers and bytes; null stands for what is none. InetAddress would resolve
 * names and fold IPv6 to IPv4.
 */
public final class IpAddresses {
  public static final int V4_BYTES = 4;
  public static final int V6_BYTES = 16;

  private static final Pattern SHORT_V4 = Pattern.compile("(?:\\d*\\.){0,3}\\d+");
  private static final Pattern V4 = Pattern.compile("(?:\\d{1,3}\\.){3}\\d{1,3}");
  private static final Pattern GROUP = Pattern.compile("\\p{XDigit}{1,4}");

  private IpAddresses() {}

  /** With fewer than four parts, the last is still the lowest byte. */
  public static @Nullable Long number(String text) {
    if (!SHORT_V4.matcher(text).matches()) {
      return null;
    }
    String[] parts = text.split("\\.", -1);
    long number = 0;
    for (int i = 0; i < parts.length; i++) {
      var part = new BigInteger("0" + parts[i]);
      if (part.bitLength() > Byte.SIZE) {
        return null;
      }
      number |= part.longValue() << (i == parts.length - 1 ? 0 : Byte.SIZE * (3 - i));
    }
    return number;
  }

  public static String dotted(long number) {
    return "%s.%s.%s.%s"
        .formatted(number >> 24, (number >> 16) & 0xFF, (number >> 8) & 0xFF, number & 0xFF);
  }

  public static byte @Nullable [] v4(String text) {
    Long number = V4.matcher(text).matches() ? number(text) : null;
    return number == null ? null : ByteBuffer.allocate(V4_BYTES).putInt(number.intValue()).array();
  }

  public static byte @Nullable [] v6(String text) {
    int gap = text.indexOf("::");
    byte[] head = groups(gap < 0 ? text : text.substring(0, gap), gap < 0);
    byte[] tail = groups(gap < 0 ? "" : text.substring(gap + 2), true);
    if (head == null
        || tail == null
        || head.length + tail.length > V6_BYTES
        || (gap < 0) != (head.length + tail.length == V6_BYTES)) {
      return null;
    }
    return ByteBuffer.allocate(V6_BYTES).put(head).put(V6_BYTES - tail.length, tail).array();
  }

  private static byte @Nullable [] groups(String text, boolean mayEndInV4) {
    var out = new ByteArrayOutputStream();
    String[] groups = text.isEmpty() ? new String[0] : text.split(":", -1);
    for (int i = 0; i < groups.length; i++) {
      byte[] bytes = mayEndInV4 && i == groups.length - 1 ? v4(groups[i]) : null;
      if (GROUP.matcher(groups[i]).matches()) {
        bytes = HexFormat.of().parseHex("0".repeat(4 - groups[i].length()) + groups[i]);
      }
      if (bytes == null) {
        return null;
      }
      out.writeBytes(bytes);
    }
    return out.toByteArray();
  }

  public static boolean embedsV4(byte[] bytes, int marker) {
    return bytes.length == V6_BYTES
        && Bytes.bigEndian(bytes, 0, 8) == 0
        && Bytes.bigEndian(bytes, 8, 4) == marker;
  }

  public static @Nullable String text(byte[] bytes) {
    if (bytes.length != V6_BYTES) {
      return bytes.length == V4_BYTES ? dotted(Bytes.bigEndian(bytes, 0, V4_BYTES)) : null;
    }
    long last = Bytes.bigEndian(bytes, 12, V4_BYTES);
    if (embedsV4(bytes, 0xFFFF) || (embedsV4(bytes, 0) && last > 0xFFFF)) {
      return (bytes[11] == 0 ? "::" : "::ffff:") + dotted(last);
    }
    String full =
        IntStream.range(0, 8)
            .mapToObj(i -> Long.toHexString(Bytes.bigEndian(bytes, 2 * i, 2)))
            .collect(joining(":", ":", ":"));
    for (int zeros = 8; zeros > 0 && !full.contains("::"); zeros--) {
      full = full.replaceFirst(":" + "0:".repeat(zeros), "::");
    }
    return full.substring(
        full.startsWith("::") ? 0 : 1, full.length() - (full.endsWith("::") ? 0 : 1));
  }
}
