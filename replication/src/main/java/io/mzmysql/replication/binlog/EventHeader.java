package io.mzmysql.replication.binlog;

/** The layout of the header that starts every event, and the type codes in it. */
final class EventHeader {
  static final int LENGTH = 19;

  // Offsets of the fields.
  static final int SECONDS = 0;
  static final int TYPE = 4;
  static final int SIZE = 9;
  static final int END_OFFSET = 13;
  static final int FLAGS = 17;

  /** The flag of an event that a reader may skip without knowing its type. */
  static final int IGNORABLE = 0x80;

  static final int THREAD_SPECIFIC = 0x04;

  static final int QUERY = 2;
  static final int STOP = 3;
  static final int ROTATE = 4;
  static final int INTVAR = 5;
  static final int APPEND_BLOCK = 9;
  static final int DELETE_FILE = 11;
  static final int RAND = 13;
  static final int USER_VAR = 14;
  static final int FORMAT_DESCRIPTION = 15;
  static final int XID = 16;
  static final int BEGIN_LOAD_QUERY = 17;
  static final int EXECUTE_LOAD_QUERY = 18;
  static final int TABLE_MAP = 19;
  static final int WRITE_ROWS_V1 = 23;
  static final int UPDATE_ROWS_V1 = 24;
  static final int DELETE_ROWS_V1 = 25;
  static final int HEARTBEAT = 27;
  static final int ROWS_QUERY = 29;
  static final int WRITE_ROWS = 30;
  static final int UPDATE_ROWS = 31;
  static final int DELETE_ROWS = 32;
  static final int GTID = 33;
  static final int ANONYMOUS_GTID = 34;
  static final int PREVIOUS_GTIDS = 35;
  static final int TRANSACTION_CONTEXT = 36;
  static final int VIEW_CHANGE = 37;
  static final int XA_PREPARE = 38;
  static final int PARTIAL_UPDATE_ROWS = 39;
  static final int TRANSACTION_PAYLOAD = 40;
  static final int TAGGED_GTID = 42;

  /** An event is held whole, and its rows are copied once or twice on their way to the store. */
  private static final long MAX_SIZE = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 3);

  private EventHeader() {}

  /** Refuses, before memory is taken for it, an event that cannot be held. */
  static int checkedSize(int size) {
    if (size < LENGTH || size > MAX_SIZE) {
      throw new UnreadableEventException(
          ("an event of %d bytes is past the limit of %d (a third of the heap, at most 1 GB)."
                  + " Raise -Xmx")
              .formatted(Integer.toUnsignedLong(size), MAX_SIZE));
    }
    return size;
  }
}
