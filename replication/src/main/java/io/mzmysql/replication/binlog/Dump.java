package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Upstream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.zip.CRC32;

/**
 * One connection's events, each with its place in the binlog. The dump protocol is spoken over a
 * connection that Connector/J has logged in, so login and TLS are the same as on every other.
 */
final class Dump implements AutoCloseable {
  private static final int ERROR_PACKET = 0xFF;
  private static final int CHECKSUM_LENGTH = 4;
  private static final long OFFSET_RANGE = 1L << 32;

  /** The current event, with its header and without its checksum. */
  final Cursor event = new Cursor();

  private final Connection connection;
  private final Socket socket;
  private final PacketReader packets;
  private final CRC32 crc = new CRC32();
  private boolean checksums = true;
  private int header;
  private int type;
  private boolean logged;
  private boolean checked;
  private boolean intact;
  private String fileName = "";
  private long file;
  private long fileSecond;
  private long offset;
  private long events;

  /** Connects, and asks for nothing yet. */
  Dump(Upstream upstream) throws SQLException, IOException {
    connection = upstream.connect();
    socket = Connector.socketOf(connection);
    packets = new PacketReader(socket.getInputStream());
  }

  /** For questions before the request. */
  Connection connection() {
    return connection;
  }

  void request(DumpRequest request) throws SQLException, IOException {
    request.send(connection, socket);
  }

  /** Asks for a whole file, and reads up to its format description. */
  void open(String name) throws SQLException, IOException {
    request(DumpRequest.from(name, BinlogOffset.FIRST_EVENT));
    next(); // says which file this is
    next();
  }

  /** Reads an event and returns its type. */
  int next() throws IOException, SQLException {
    packets.next(event);
    int marker = event.u8();
    if (marker != 0) {
      throw endOfStream(marker);
    }
    events++;
    header = event.at;
    if (event.remaining() < EventHeader.LENGTH
        || event.remaining() != EventHeader.heldSize(event.data, header)) {
      throw new UnreadableEventException("an event's length is wrong");
    }
    type = event.data[header + EventHeader.TYPE] & 0xFF;
    if (type == EventHeader.FORMAT_DESCRIPTION) {
      checksums = event.data[event.end - CHECKSUM_LENGTH - 1] != 0;
      fileSecond = EventHeader.seconds(event.data, header);
    }
    checked = checksums && !EventHeader.isOversized(event.data, header);
    intact = true;
    if (checked) {
      event.end -= CHECKSUM_LENGTH;
      intact = computeChecksum() == Cursor.int32(event.data, event.end);
    }
    advance();
    return type;
  }

  private int computeChecksum() {
    crc.reset();
    crc.update(event.data, header, event.end - header);
    return (int) crc.getValue();
  }

  private void advance() {
    // From 11.4, MariaDB leaves it 0 inside a transaction.
    long end = Integer.toUnsignedLong(Cursor.int32(event.data, header + EventHeader.END_OFFSET));
    logged =
        end != 0
            && type != EventHeader.HEARTBEAT
            && (event.data[header + EventHeader.FLAGS] & EventHeader.ARTIFICIAL) == 0;
    if (type == EventHeader.ROTATE) {
      requireIntact();
      event.skip(EventHeader.LENGTH);
      offset = event.unsigned(8);
      fileName = event.text(event.remaining());
      file = BinlogOffset.of(fileName, offset).file();
    } else if (end != 0) {
      // Past 4 GB the field wraps.
      long unwrapped = offset - offset % OFFSET_RANGE + end;
      offset =
          Math.max(
              offset, unwrapped < offset - OFFSET_RANGE / 2 ? unwrapped + OFFSET_RANGE : unwrapped);
    }
  }

  void requireIntact() {
    if (!intact) {
      throw new UnreadableEventException("an event fails its checksum");
    }
  }

  /** Whether the event is in a file, and not made up by the sender. */
  boolean isLogged() {
    return logged;
  }

  /** Whether the event will come back the same whenever the server is asked for it. */
  boolean isWitness() {
    return logged
        && type != EventHeader.FORMAT_DESCRIPTION
        && type != EventHeader.ROTATE
        && type != EventHeader.START_ENCRYPTION
        && !EventHeader.isGtid(type); // MySQL withholds these after gtid_mode has changed
  }

  /** Where the event ends, with the event as the witness. */
  Place place() {
    return new Place(fileName, reached(), witness());
  }

  Place.Witness witness() {
    int checksum = checked ? (int) crc.getValue() : computeChecksum();
    return new Place.Witness(offset - EventHeader.size(event.data, header), checksum, fileSecond);
  }

  /** When the present file was begun, in epoch seconds. */
  long fileSecond() {
    return fileSecond;
  }

  BinlogOffset reached() {
    return new BinlogOffset(file, offset);
  }

  long eventsRead() {
    return events;
  }

  PacketReader packets() {
    return packets;
  }

  private SQLException endOfStream(int marker) throws EOFException {
    if (marker != ERROR_PACKET) {
      throw new EOFException("the server ended the binlog stream");
    }
    int code = event.u16();
    String state = event.text(6).substring(1);
    String text = event.text(event.remaining());
    String message = "MySQL stopped sending its binlog: " + text;
    // Asking again would not help after a purge, or for transactions of another gtid_mode.
    return code == BinlogStream.CANNOT_SEND
            && (text.contains("have been purged") || text.contains("GTID_MODE"))
        ? new BrokenHistoryException(message)
        : new SQLException(message, state, code);
  }

  @Override
  public void close() throws SQLException {
    Connector.cut(connection);
  }
}
