package io.mzmysql.replication.binlog;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.InflaterInputStream;

/** Turns one of MariaDB's compressed events into the plain event that it stands for. */
final class CompressedEvent {
  private static final int LENGTH_BYTES = 0x07;

  private CompressedEvent() {}

  /** The plain event, given a cursor just past the compressed one's header. */
  static Cursor inflate(int type, Cursor body) {
    int header = body.at - EventHeader.LENGTH;
    skipPlainFields(type, body);
    int plain = body.at - header;
    long length = 0;
    for (int bytes = body.u8() & LENGTH_BYTES; bytes > 0; bytes--) {
      length = length << 8 | body.u8();
    }
    byte[] start = Arrays.copyOfRange(body.data, header, header + plain);
    boolean cut = EventHeader.isOversized(start, 0);
    start[EventHeader.TYPE] = (byte) plainType(type);
    if (!cut) {
      ByteBuffer.wrap(start)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(EventHeader.SIZE, (int) (plain + length));
    }
    byte[] event = Arrays.copyOf(start, EventHeader.heldSize(start, 0));
    if (!EventHeader.isOversized(event, 0)) {
      fill(event, plain, body);
    }
    return new Cursor().point(event, 0, event.length);
  }

  private static int plainType(int type) {
    return type == EventHeader.QUERY_COMPRESSED
        ? EventHeader.QUERY
        : type - EventHeader.WRITE_ROWS_COMPRESSED + EventHeader.WRITE_ROWS_V1;
  }

  /** Only a statement's text and the row images are compressed. */
  private static void skipPlainFields(int type, Cursor body) {
    body.skip(8); // thread id and duration, or table id and flags
    if (type == EventHeader.QUERY_COMPRESSED) {
      int database = body.u8();
      body.skip(2); // error code
      body.skip(body.u16() + database + 1);
    } else {
      int bitmap = (body.packedInt() + 7) / 8;
      body.skip(type == EventHeader.UPDATE_ROWS_COMPRESSED ? 2 * bitmap : bitmap);
    }
  }

  private static void fill(byte[] event, int from, Cursor deflated) {
    try (InputStream in =
        new InflaterInputStream(
            new ByteArrayInputStream(deflated.data, deflated.at, deflated.remaining()))) {
      if (from + in.readNBytes(event, from, event.length - from) < event.length) {
        throw new EOFException();
      }
    } catch (IOException e) {
      throw new UnreadableEventException("a compressed event is damaged");
    }
  }
}
