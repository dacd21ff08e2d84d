package io.mzmysql.replication.binlog;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The events inside a TRANSACTION_PAYLOAD event, inflated one at a time. */
final class CompressedTransaction {
  private static final int END_OF_HEADER = 0;
  private static final int COMPRESSION = 2;
  private static final int ZSTD = 0;

  private final InputStream events;
  private byte[] buffer = new byte[1024];

  CompressedTransaction(Cursor body) {
    long compression = ZSTD;
    for (long field = body.packed(); field != END_OF_HEADER; field = body.packed()) {
      Cursor value = body.slice(body.packedInt());
      if (field == COMPRESSION) {
        compression = value.packed();
      }
    }
    InputStream payload = new ByteArrayInputStream(body.data, body.at, body.remaining());
    events = compression == ZSTD ? new ZstdInputStream(payload) : payload;
  }

  /** Points the cursor at the next event, if there is one. */
  boolean next(Cursor event) {
    try {
      int read = events.readNBytes(buffer, 0, EventHeader.LENGTH);
      if (read == 0) {
        return false;
      }
      int size = EventHeader.heldSize(buffer, 0);
      if (size > buffer.length) {
        buffer = Arrays.copyOf(buffer, size);
      }
      if (read + events.readNBytes(buffer, read, size - read) < size) {
        throw new EOFException();
      }
      events.skipNBytes(EventHeader.size(buffer, 0) - size);
      event.point(buffer, 0, size);
      return true;
    } catch (IOException | MalformedInputException e) {
      throw new UnreadableEventException(
          "a compressed transaction is damaged, or uses a zstd level above 19");
    }
  }
}
