package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.GtidOrigin;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Decodes the event that starts a transaction. */
final class GtidEvents {
  private static final long HAS_ORIGINAL_TIME = 1L << 55;

  // Field ids of the tagged event.
  private static final int SERVER = 1;
  private static final int NUMBER = 2;
  private static final int TAG = 3;
  private static final int COMMIT_TIME = 6;
  private static final int ORIGINAL_COMMIT_TIME = 7;
  private static final int TRANSACTION_LENGTH = 8;

  private GtidOrigin origin = new GtidOrigin(new UUID(0, 0), "");
  private long transactionLength;

  Gtid plain(Cursor body) {
    body.skip(1); // flags
    setOrigin(Long.reverseBytes(body.unsigned(8)), Long.reverseBytes(body.unsigned(8)), "");
    long number = body.unsigned(8);
    body.skip(17); // the logical clock
    long time = body.unsigned(7);
    long original = (time & HAS_ORIGINAL_TIME) == 0 ? time : body.unsigned(7);
    transactionLength = body.packed();
    return new Gtid(origin, number, time & ~HAS_ORIGINAL_TIME, original);
  }

  Gtid tagged(Cursor body) {
    for (int i = 0; i < 3; i++) {
      body.variable(); // format version, size, last field that a reader must know
    }
    long[] fields = new long[TRANSACTION_LENGTH + 1];
    fields[ORIGINAL_COMMIT_TIME] = -1;
    ByteBuffer server = ByteBuffer.allocate(16);
    String tag = "";
    for (int field = -1; field < TRANSACTION_LENGTH; ) {
      field = (int) body.variable();
      switch (field) {
        case SERVER -> {
          while (server.hasRemaining()) {
            server.put((byte) body.variable());
          }
        }
        case TAG -> tag = body.text((int) body.variable());
        default -> fields[field] = body.variable();
      }
    }
    setOrigin(server.getLong(0), server.getLong(8), tag);
    transactionLength = fields[TRANSACTION_LENGTH];
    long time = fields[COMMIT_TIME];
    long original = fields[ORIGINAL_COMMIT_TIME];
    // The number is signed, with the sign in the lowest bit.
    return new Gtid(origin, fields[NUMBER] >>> 1, time, original < 0 ? time : original);
  }

  /** The size in the binlog of the transaction whose event was decoded last. */
  long transactionLength() {
    return transactionLength;
  }

  private void setOrigin(long high, long low, String tag) {
    UUID server = origin.server();
    if (server.getMostSignificantBits() != high
        || server.getLeastSignificantBits() != low
        || !origin.tag().equals(tag)) {
      origin = new GtidOrigin(new UUID(high, low), tag);
    }
  }
}
