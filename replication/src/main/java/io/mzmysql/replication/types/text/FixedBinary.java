package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.types.Bytes;
import io.mzmysql.store.ValueOrder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB's types that it holds as bytes and shows as text. The mirror holds the text, as a CHAR
 * under a collation of its own that gives MariaDB's order.
 */
public enum FixedBinary implements ValueOrder {
  UUID(16, 36),
  /** That of a column made before 10.11.5, which sorts every version by its last part first. */
  OLD_UUID(16, 36),
  INET4(IpAddresses.V4_BYTES, 15),
  INET6(IpAddresses.V6_BYTES, 39);

  private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}(?:-*+\\p{XDigit}){31}");

  /** The places in a UUID's text of its digits: as they stand, and with its five parts reversed. */
  private static final int[] AS_WRITTEN = places(0, 8, 9, 13, 14, 18, 19, 23, 24, 36);

  private static final int[] REVERSED = places(24, 36, 19, 23, 14, 18, 9, 13, 0, 8);

  private final int size;
  private final int textLength;

  FixedBinary(int size, int textLength) {
    this.size = size;
    this.textLength = textLength;
  }

  /** The bytes of a value. */
  public int size() {
    return size;
  }

  /** The most characters in a value's text. */
  public int textLength() {
    return textLength;
  }

  public String sqlName() {
    return isUuid() ? "uuid" : name().toLowerCase(Locale.ROOT);
  }

  private boolean isUuid() {
    return this == UUID || this == OLD_UUID;
  }

  public Collation collation() {
    return Collation.named(collationName()).orElseThrow();
  }

  String collationName() {
    return "ascii_" + name().toLowerCase(Locale.ROOT);
  }

  /** The text that MariaDB shows for a value. */
  public String text(byte[] value) {
    if (!isUuid()) {
      return requireNonNull(IpAddresses.text(value));
    }
    ByteBuffer halves = ByteBuffer.wrap(value);
    return new java.util.UUID(halves.getLong(), halves.getLong()).toString();
  }

  /** The value of any text that MariaDB reads as one; otherwise null. */
  public byte @Nullable [] parse(String text) {
    return switch (this) {
      case UUID, OLD_UUID -> uuid(text);
      case INET4 -> IpAddresses.v4(text);
      case INET6 -> IpAddresses.v6(text);
    };
  }

  /** MariaDB refuses the UUIDs that it could not tell from one with its parts reversed. */
  private byte @Nullable [] uuid(String text) {
    if (!UUID_TEXT.matcher(text).matches()) {
      return null;
    }
    byte[] value = HexFormat.of().parseHex(text.replace("-", ""));
    return this == OLD_UUID || (value[6] & -value[8] & 0x80) == 0 ? value : null;
  }

  /** The text that MariaDB shows for what it reads from a text; null if that is no value. */
  public @Nullable String canonical(String text) {
    byte[] value = parse(text);
    return value == null ? null : text(value);
  }

  /** Bytes that are in unsigned order as the shown texts are in MariaDB's. */
  byte[] key(String text) {
    if (text.isEmpty()) {
      return new byte[0]; // A block of rows holds it in place of NULL.
    }
    if (!isUuid()) {
      return requireNonNull(parse(text));
    }
    byte[] ascii = text.getBytes(US_ASCII);
    return ByteBuffer.allocate(size).putLong(half(ascii, 0, 0)).putLong(half(ascii, 0, 1)).array();
  }

  @Override
  public int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
    if (!isUuid()) {
      return Arrays.compareUnsigned(key(a, aOffset, aLength), key(b, bOffset, bLength));
    }
    int order = Long.compareUnsigned(half(a, aOffset, 0), half(b, bOffset, 0));
    return order != 0 ? order : Long.compareUnsigned(half(a, aOffset, 1), half(b, bOffset, 1));
  }

  @Override
  public long prefix(byte[] value, int offset, int length) {
    return isUuid()
        ? half(value, offset, 0)
        : Bytes.bigEndian(key(value, offset, length), 0, Math.min(size, Long.BYTES));
  }

  private byte[] key(byte[] text, int offset, int length) {
    return key(new String(text, offset, length, US_ASCII));
  }

  /** MariaDB sorts UUIDs of the versions 1 to 5 by their last part first. */
  private long half(byte[] text, int offset, int half) {
    int version = digit(text, offset + 14) << 4 | digit(text, offset + 15);
    boolean reversed =
        this == OLD_UUID || (version > 0 && version < 0x60 && digit(text, offset + 19) >= 8);
    int[] places = reversed ? REVERSED : AS_WRITTEN;
    long value = 0;
    for (int i = 16 * half; i < 16 * half + 16; i++) {
      value = value << 4 | digit(text, offset + places[i]);
    }
    return value;
  }

  private static int digit(byte[] text, int at) {
    return HexFormat.fromHexDigit(text[at]);
  }

  private static int[] places(int... bounds) {
    return IntStream.range(0, bounds.length / 2)
        .flatMap(part -> IntStream.range(bounds[2 * part], bounds[2 * part + 1]))
        .toArray();
  }
}
