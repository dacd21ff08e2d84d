package io.mzmysql.replication.binlog;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.position.GtidOrigin;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.upstream.Queries;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Turns a logged-in connection into a binlog stream. */
final class DumpRequest {
  private static final int COM_BINLOG_DUMP_GTID = 0x1E;
  private static final int THROUGH_GTID = 0x04;
  private static final long FIRST_EVENT = 4;
  private static final long TAGGED_FORMAT = 1;
  private static final long HEARTBEAT_NANOS = 1_000_000_000;

  /** Several missed heartbeats: the link is dead although no error came. */
  private static final int SILENCE_MILLIS = 6_000;

  private DumpRequest() {}

  /**
   * Asks for every transaction outside {@code held}; the answer follows on the socket.
   *
   * @param shortcut where to start; null to have MySQL search
   */
  static void send(Connection connection, Socket socket, GtidSet held, @Nullable Shortcut shortcut)
      throws SQLException, IOException {
    // A UUID of its own keeps MySQL from evicting another reader with the same server id.
    Queries.execute(
        connection,
        """
        SET @source_binlog_checksum = 'CRC32', @master_binlog_checksum = 'CRC32', \
        @source_heartbeat_period = %1$d, @master_heartbeat_period = %1$d, \
        @replica_uuid = '%2$s', @slave_uuid = '%2$s'\
        """
            .formatted(HEARTBEAT_NANOS, UUID.randomUUID()));
    socket.setSoTimeout(SILENCE_MILLIS);
    socket
        .getOutputStream()
        .write(
            shortcut == null
                ? packet(held, "", FIRST_EVENT)
                : packet(held, shortcut.file(), shortcut.offset()));
    socket.getOutputStream().flush();
  }

  private static byte[] packet(GtidSet held, String file, long offset) {
    byte[] name = file.getBytes(UTF_8);
    byte[] gtids = encode(held.intervals());
    int length = 23 + name.length + gtids.length;
    return ByteBuffer.allocate(4 + length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(length)
        .put((byte) COM_BINLOG_DUMP_GTID)
        .putShort((short) THROUGH_GTID)
        .putInt(ThreadLocalRandom.current().nextInt(1 << 30, Integer.MAX_VALUE)) // server id
        .putInt(name.length)
        .put(name)
        .putLong(offset)
        .putInt(gtids.length)
        .put(gtids)
        .array();
  }

  /** The tagged format is used only when needed, since servers before 8.3 cannot read it. */
  private static byte[] encode(SortedMap<GtidOrigin, long[]> set) {
    boolean tagged = set.keySet().stream().anyMatch(origin -> !origin.tag().isEmpty());
    int room = 8 + set.values().stream().mapToInt(bounds -> 64 + 8 * bounds.length).sum();
    ByteBuffer out = ByteBuffer.allocate(room).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(tagged ? TAGGED_FORMAT << 56 | (long) set.size() << 8 | TAGGED_FORMAT : set.size());
    set.forEach(
        (origin, bounds) -> {
          out.putLong(Long.reverseBytes(origin.server().getMostSignificantBits()));
          out.putLong(Long.reverseBytes(origin.server().getLeastSignificantBits()));
          if (tagged) {
            out.put((byte) (origin.tag().length() << 1)).put(origin.tag().getBytes(US_ASCII));
          }
          out.putLong(bounds.length / 2);
          Arrays.stream(bounds).forEach(out::putLong);
        });
    return Arrays.copyOf(out.array(), out.position());
  }
}
