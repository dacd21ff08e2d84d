package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Reads the binlog on the caller's thread. It speaks the dump protocol over a connection that
 * Connector/J has logged in, so login and TLS are the same as on every other connection.
 */
public final class BinlogStream {
  /** MySQL's error for a binlog that it cannot send. */
  public static final int CANNOT_SEND = 1236;

  private static final int ERROR_PACKET = 0xFF;
  private static final int CHECKSUM_LENGTH = 4;

  private final PacketReader packets;
  private final Transactions transactions;
  private final BinlogListener listener;
  private final Consumer<StreamProgress> observer;
  private final GtidEvents gtids = new GtidEvents();
  private final Cursor event = new Cursor();
  private final CRC32 crc = new CRC32();
  private @Nullable Anchor anchor;
  private boolean skippingAnchor;
  private boolean checksums = true;
  private long file;
  private long offset;
  private long unreportedEvents;
  private long reportedBytes;

  private BinlogStream(
      InputStream in,
      GtidPosition start,
      @Nullable Anchor anchor,
      BinlogListener listener,
      Consumer<StreamProgress> observer) {
    this.packets = new PacketReader(in);
    this.transactions = new Transactions(start, listener);
    this.anchor = anchor;
    this.listener = listener;
    this.observer = observer;
  }

  /**
   * Delivers every transaction after {@code start} until something fails; closing the upstream ends
   * it too. The observer is called after each {@link BinlogListener#progress}, which comes only
   * once the server's history is known to continue ours.
   *
   * @throws BrokenHistoryException if it does not
   */
  public static void follow(
      Upstream upstream, Position start, BinlogListener listener, Consumer<StreamProgress> observer)
      throws SQLException {
    GtidPosition position = (GtidPosition) start;
    for (boolean anchored = true; ; anchored = false) {
      Connection connection = upstream.connect();
      try {
        Socket socket = Connector.socketOf(connection);
        Shortcut shortcut = Shortcut.find(connection, position);
        Anchor anchor = anchored ? Anchor.choose(connection, position, shortcut != null) : null;
        if (anchor == null) {
          DumpRequest.send(connection, socket, position.executed(), shortcut);
        } else {
          DumpRequest.send(connection, socket, anchor.removeFrom(position.executed()), null);
        }
        position =
            new BinlogStream(socket.getInputStream(), position, anchor, listener, observer)
                .run(shortcut);
      } catch (IOException e) {
        throw UpstreamErrors.lost(upstream.endpoint(), e);
      } finally {
        Connector.cut(connection);
      }
    }
  }

  /** Returns only when, having seen the anchor, a new connection is the quicker way on. */
  private GtidPosition run(@Nullable Shortcut shortcut) throws IOException, SQLException {
    while (anchor != null) {
      readEvent();
    }
    if (skippingAnchor
        && (gtids.transactionLength() > Shortcut.WORTHWHILE_BYTES
            || (shortcut != null && shortcut.isWorthwhileFrom(new BinlogOffset(file, offset))))) {
      return transactions.position();
    }
    while (true) {
      readEvent();
      if (!transactions.isOpen() && isTimeToReport()) {
        report();
      }
    }
  }

  private void readEvent() throws IOException, SQLException {
    packets.next(event);
    int marker = event.u8();
    if (marker != 0) {
      throw endOfStream(marker);
    }
    unreportedEvents++;
    int header = event.at;
    if (event.remaining() < EventHeader.LENGTH
        || event.remaining() != EventHeader.heldSize(event.data, header)) {
      throw new UnreadableEventException("an event's length is wrong");
    }
    int type = event.data[header + EventHeader.TYPE] & 0xFF;
    if (type == EventHeader.FORMAT_DESCRIPTION) {
      checksums = event.data[event.end - CHECKSUM_LENGTH - 1] != 0;
    }
    if (checksums && !EventHeader.isOversized(event.data, header)) {
      event.end -= CHECKSUM_LENGTH;
      verifyChecksum(type);
    }
    // Past 4 GB the field wraps. That only understates progress until the next file starts.
    offset =
        Math.max(offset, Cursor.int32(event.data, header + EventHeader.END_OFFSET) & 0xFFFF_FFFFL);
    dispatch(type);
  }

  private void dispatch(int type) throws BrokenHistoryException {
    switch (type) {
      case EventHeader.GTID -> begin(gtids.plain(body()));
      case EventHeader.TAGGED_GTID -> begin(gtids.tagged(body()));
      case EventHeader.ANONYMOUS_GTID ->
          throw new BrokenHistoryException(
              "MySQL logged a transaction while gtid_mode was not ON.");
      case EventHeader.ROTATE -> rotate(body());
      case EventHeader.HEARTBEAT,
          EventHeader.FORMAT_DESCRIPTION,
          EventHeader.PREVIOUS_GTIDS,
          EventHeader.STOP -> {}
      default -> {
        if (!skippingAnchor) {
          transactions.accept(event);
        }
      }
    }
  }

  private Cursor body() {
    event.skip(EventHeader.LENGTH);
    return event;
  }

  private void begin(Gtid gtid) throws BrokenHistoryException {
    skippingAnchor = anchor != null && anchor.is(gtid);
    if (anchor == null || !skippingAnchor) {
      transactions.begin(gtid);
      return;
    }
    anchor.verify(gtid);
    if (anchor.remembered() == null) {
      transactions.begin(gtid);
      transactions.commit();
    }
    anchor = null;
  }

  private void rotate(Cursor body) {
    offset = body.unsigned(8);
    file = BinlogOffset.of(body.text(body.remaining()), offset).file();
  }

  private void verifyChecksum(int type) {
    // A new copy gets past a damaged transaction, and may then take that very one as its anchor.
    if (skippingAnchor
        && type != EventHeader.GTID
        && type != EventHeader.TAGGED_GTID
        && type != EventHeader.ROTATE) {
      return;
    }
    crc.reset();
    crc.update(event.data, event.at, event.remaining());
    if ((int) crc.getValue() != Cursor.int32(event.data, event.end)) {
      throw new UnreadableEventException("an event fails its checksum");
    }
  }

  private boolean isTimeToReport() {
    return packets.bytesRead() != reportedBytes
        || !packets.hasBufferedMessage()
        || listener.wantsOffsets();
  }

  private void report() {
    BinlogOffset reached = new BinlogOffset(file, offset);
    listener.progress(reached);
    long bytes = packets.bytesRead() - reportedBytes;
    observer.accept(new StreamProgress(transactions.position(), reached, unreportedEvents, bytes));
    reportedBytes += bytes;
    unreportedEvents = 0;
  }

  private SQLException endOfStream(int marker) throws EOFException {
    if (marker != ERROR_PACKET) {
      throw new EOFException("the server ended the binlog stream");
    }
    int code = event.u16();
    String state = event.text(6).substring(1);
    return new SQLException(
        "MySQL stopped sending its binlog: " + event.text(event.remaining()), state, code);
  }
}
