package io.mzmysql.benchmarks.worker;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The limit for a backlog: reads the binlog to its end, and decodes nothing. */
public final class BinlogReader extends EventDeserializer {
  private static final int HEADER_LENGTH = 19;
  private static final int TYPE_OFFSET = 4;
  private static final int LENGTH_OFFSET = 9;
  private static final int XID_EVENT = 16;

  private final EventHeaderV4 ignored = new EventHeaderV4();
  private long commits;

  private BinlogReader() {
    ignored.setEventType(EventType.UNKNOWN);
  }

  /**
   * Takes the host, port, user, password, SSL mode and the GTID set to start after. Answers with
   * the number of transactions.
   */
  public static void main(String[] args) throws IOException {
    long start = System.nanoTime();
    BinlogReader reader = new BinlogReader();
    BinaryLogClient client =
        new BinaryLogClient(args[0], Integer.parseInt(args[1]), args[2], args[3]);
    client.setSSLMode(SSLMode.valueOf(args[4]));
    client.setGtidSet(args[5]);
    client.setBlocking(false);
    client.setKeepAlive(false);
    client.setEventDeserializer(reader);
    client.connect();
    Measurement.since(start, reader.commits).report();
  }

  @Override
  public Event nextEvent(ByteArrayInputStream stream) throws IOException {
    byte[] header = stream.read(HEADER_LENGTH);
    int length = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).getInt(LENGTH_OFFSET);
    stream.read(length - HEADER_LENGTH);
    if (header[TYPE_OFFSET] == XID_EVENT) {
      commits++;
    }
    return new Event(ignored, null);
  }
}
