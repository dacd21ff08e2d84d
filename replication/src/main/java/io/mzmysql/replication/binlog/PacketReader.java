package io.mzmysql.replication.binlog;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Splits a dump connection's bytes into protocol messages, in place in one large buffer. */
final class PacketReader {
  private static final int BUFFER_SIZE = 1 << 19;
  private static final int HEADER = 4;

  /** A packet of this length is continued by the next. */
  static final int FULL_PACKET = 0xFF_FFFF;

  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_SIZE];
  private int at;
  private int end;
  private long bytesRead;

  PacketReader(InputStream in) {
    this.in = in;
  }

  /** Points the cursor at the next message, which is valid until the next call. */
  void next(Cursor message) throws IOException {
    int length = readHeader();
    if (length <= BUFFER_SIZE) {
      require(length);
      message.point(buffer, at, at + length);
      at += length;
    } else {
      byte[] whole = readLarge(length);
      message.point(whole, 0, whole.length);
    }
  }

  /** Whether {@link #next} can answer without reading from the socket. */
  boolean hasBufferedMessage() {
    return end - at >= HEADER && end - at - HEADER >= lengthAt(at);
  }

  long bytesRead() {
    return bytesRead;
  }

  private int readHeader() throws IOException {
    require(HEADER);
    at += HEADER;
    return lengthAt(at - HEADER);
  }

  private int lengthAt(int offset) {
    return Cursor.int32(buffer, offset) & FULL_PACKET;
  }

  /** Reads a message into an array of its own, sized once from the event's header. */
  private byte[] readLarge(int firstLength) throws IOException {
    require(1 + EventHeader.LENGTH);
    byte[] held = new byte[1 + EventHeader.heldSize(buffer, at + 1)];
    long passed = 0;
    for (int length = firstLength; ; length = readHeader()) {
      copyTo(held, passed, length);
      passed += length;
      if (length < FULL_PACKET) {
        return held;
      }
    }
  }

  /** Consumes {@code length} bytes, and drops those that lie past the target's end. */
  private void copyTo(byte[] target, long offset, int length) throws IOException {
    for (int copied = 0; copied < length; ) {
      require(1);
      int piece = Math.min(length - copied, end - at);
      long room = target.length - (offset + copied);
      if (room > 0) {
        System.arraycopy(buffer, at, target, (int) offset + copied, (int) Math.min(piece, room));
      }
      at += piece;
      copied += piece;
    }
  }

  private void require(int length) throws IOException {
    if (end - at < length) {
      fill(length);
    }
  }

  private void fill(int length) throws IOException {
    System.arraycopy(buffer, at, buffer, 0, end - at);
    end -= at;
    at = 0;
    while (end < length) {
      int count = in.read(buffer, end, buffer.length - end);
      if (count < 0) {
        throw new EOFException("the server closed the binlog connection");
      }
      end += count;
      bytesRead += count;
    }
  }
}
