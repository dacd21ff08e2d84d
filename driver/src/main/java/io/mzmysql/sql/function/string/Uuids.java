package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** UUIDs as text and as 16 bytes. */
final class Uuids {
  private static final int BYTES = 16;
  private static final int CHARACTERS = 36;
  private static final String DASHED = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
  private static final Pattern FORMS =
      Pattern.compile("\\p{XDigit}{32}|" + DASHED + "|\\{" + DASHED + "}");

  /** Version 1 UUIDs. As in MySQL without a network card, the node is random. */
  private static final class Clock {
    /** Tenths of microseconds from 1582-10-15 to 1970. */
    private static final long UNIX_EPOCH = 122_192_928_000_000_000L;

    private static final long SEQUENCE_AND_NODE = UUID.randomUUID().getLeastSignificantBits();
    private static final AtomicLong LAST = new AtomicLong();

    static UUID next() {
      long now = UNIX_EPOCH + System.currentTimeMillis() * 10_000;
      long time = LAST.accumulateAndGet(now, (last, present) -> Math.max(last + 1, present));
      long fields = (time << 32) | ((time >>> 16) & 0xFFFF_0000L) | 0x1000 | (time >>> 48);
      return new UUID(fields, SEQUENCE_AND_NODE);
    }
  }

  private Uuids() {}

  static void register(Registry registry) {
    registry.add(
        "UUID",
        0,
        a ->
            Strings.returning(
                a.unrepeatable(),
                CHARACTERS,
                Collation.UTF8MB3_GENERAL_CI,
                v -> Clock.next().toString()));
    registry.add(
        "IS_UUID",
        1,
        a ->
            a.text()
                .nullable()
                .returns(MySqlType.BOOLEAN, v -> FORMS.matcher(v.text(0)).matches() ? 1L : 0L));
    registry.add(
        "UUID_TO_BIN",
        1,
        2,
        a ->
            a.text(0)
                .integer(1)
                .seesNulls()
                .nullable()
                .returns(
                    MySqlType.varbinary(BYTES),
                    v -> v.get(0) == null ? null : toBytes(v.text(0), swaps(v))));
    registry.add(
        "BIN_TO_UUID",
        1,
        2,
        a ->
            Strings.returningNew(
                a.bytes(0).integer(1).seesNulls(),
                CHARACTERS,
                v -> v.get(0) == null ? null : toText(v.bytes(0), swaps(v))));
  }

  /** Whether the bytes start with the time's high part, so that they sort by time. */
  private static boolean swaps(Values v) {
    return v.size() > 1 && v.get(1) instanceof Long flag && flag != 0;
  }

  private static byte[] toBytes(String text, boolean swapped) {
    if (!FORMS.matcher(text).matches()) {
      throw incorrect("uuid_to_bin");
    }
    byte[] bytes = HexFormat.of().parseHex(text.replace("-", "").replace("{", "").replace("}", ""));
    return swapped
        ? ByteBuffer.allocate(BYTES)
            .put(bytes, 6, 2)
            .put(bytes, 4, 2)
            .put(bytes, 0, 4)
            .put(bytes, 8, 8)
            .array()
        : bytes;
  }

  private static String toText(byte[] bytes, boolean swapped) {
    if (bytes.length != BYTES) {
      throw incorrect("bin_to_uuid");
    }
    ByteBuffer plain =
        swapped
            ? ByteBuffer.allocate(BYTES)
                .put(bytes, 4, 4)
                .put(bytes, 2, 2)
                .put(bytes, 0, 2)
                .put(bytes, 8, 8)
            : ByteBuffer.wrap(bytes);
    return new UUID(plain.getLong(0), plain.getLong(Long.BYTES)).toString();
  }

  private static SqlError incorrect(String function) {
    return new SqlError(1411, "HY000", "Incorrect string value for function " + function);
  }
}
