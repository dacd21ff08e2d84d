package io.mzmysql.replication.binlog;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.GtidOrigin;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.upstream.BrokenHistoryException;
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

/** The command that turns a logged-in connection into a binlog stream. */
final class DumpRequest {
  private static final int COM_BINLOG_DUMP = 0x12;
  private static final int COM_BINLOG_DUMP_GTID = 0x1E;
  private static final int THROUGH_GTID = 0x04;
  private static final long TAGGED_FORMAT = 1;
  private static final long HEARTBEAT_NANOS = 1_000_000_000;
  private static final long LARGEST_OFFSET = 0xFFFF_FFFFL;

  /** Several missed heartbeats: the link is dead although no error came. */
  private static final int SILENCE_MILLIS = 6_000;

  private final byte[] packet;
  private final String moreVariables;

  private DumpRequest(ByteBuffer packet, String moreVariables) {
    this.packet = new byte[packet.position()];
    packet.get(0, this.packet);
    this.moreVariables = moreVariables;
  }

  /** Asks for every event from an offset on. */
  static DumpRequest from(String file, long offset) throws BrokenHistoryException {
    if (offset > LARGEST_OFFSET) {
      throw new BrokenHistoryException("A binlog cannot be resumed past 4 GB in its file.");
    }
    return new DumpRequest(byOffset(file, offset), "");
  }

  /** Asks MariaDB for every transaction after the position's GTIDs. */
  static DumpRequest after(MariaPosition position) {
    return new DumpRequest(
        byOffset("", BinlogOffset.FIRST_EVENT), ", @slave_connect_state = '" + position + "'");
  }

  /**
   * Asks MySQL for every transaction outside {@code held}.
   *
   * @param shortcut where to start; null to have MySQL search
   */
  static DumpRequest outside(GtidSet held, @Nullable Shortcut shortcut) {
    byte[] name = (shortcut == null ? "" : shortcut.file()).getBytes(UTF_8);
    byte[] gtids = encode(held.intervals());
    ByteBuffer packet =
        command(COM_BINLOG_DUMP_GTID, 22 + name.length + gtids.length)
            .putShort((short) THROUGH_GTID)
            .putInt(serverId())
            .putInt(name.length)
            .put(name)
            .putLong(shortcut == null ? BinlogOffset.FIRST_EVENT : shortcut.offset())
            .putInt(gtids.length)
            .put(gtids);
    return new DumpRequest(packet, "");
  }

  /** The answer follows on the socket. */
  void send(Connection connection, Socket socket) throws SQLException, IOException {
    // A UUID of its own keeps MySQL from evicting another reader with the same server id.
    // Capability 4 has MariaDB send its GTID events as they are.
    Queries.execute(
        connection,
        """
        SET @source_binlog_checksum = 'CRC32', @master_binlog_checksum = 'CRC32', \
        @source_heartbeat_period = %1$s, @master_heartbeat_period = %1$s, \
        @replica_uuid = '%2$s', @slave_uuid = '%2$s', @mariadb_slave_capability = 4%3$s\
        """
            .formatted(HEARTBEAT_NANOS, UUID.randomUUID(), moreVariables));
    socket.setSoTimeout(SILENCE_MILLIS);
    socket.getOutputStream().write(packet);
    socket.getOutputStream().flush();
  }

  private static ByteBuffer byOffset(String file, long offset) {
    byte[] name = file.getBytes(UTF_8);
    return command(COM_BINLOG_DUMP, 10 + name.length)
        .putInt((int) offset)
        .putShort((short) 0) // flags
        .putInt(serverId())
        .put(name);
  }

  private static ByteBuffer command(int code, int bodyLength) {
    return ByteBuffer.allocate(5 + bodyLength)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(1 + bodyLength)
        .put((byte) code);
  }

  private static int serverId() {
    return ThreadLocalRandom.current().nextInt(1 << 30, Integer.MAX_VALUE);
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
