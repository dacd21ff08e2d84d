package io.mzmysql.replication.binlog;

/** The layout of the header that starts every event, and the type codes in it. */
final class EventHeader {
  static final int LENGTH = 19;

  // Offsets of the fields.
  static final int SECONDS = 0;
  static final int TYPE = 4;
  private static final int SERVER_ID = 5;
  static final int SIZE = 9;
  static final int END_OFFSET = 13;
  static final int FLAGS = 17;

  /** The flag of an event that a reader may skip without knowing its type. */
  static final int IGNORABLE = 0x80;

  static final int THREAD_SPECIFIC = 0x04;

  /** The flag of an event that the sender made up, and that is in no file. */
  static final int ARTIFICIAL = 0x20;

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

  // MariaDB's own.
  static final int ANNOTATE_ROWS = 160;
  static final int BINLOG_CHECKPOINT = 161;
  static final int MARIADB_GTID = 162;
  static final int GTID_LIST = 163;
  static final int START_ENCRYPTION = 164;
  static final int QUERY_COMPRESSED = 165;
  static final int WRITE_ROWS_COMPRESSED = 166;
  static final int UPDATE_ROWS_COMPRESSED = 167;
  static final int DELETE_ROWS_COMPRESSED = 168;

  /** An event is held whole, and its rows are copied once or twice on their way to the store. */
  private static final long MAX_SIZE = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 3);

  /** Enough for all that comes before the rows of a row event. */
  private static final int OVERSIZED_START = 1 << 17;

  private EventHeader() {}

  /** Whether the event at {@code header} is too large to hold, so that only its start is read. */
  static boolean isOversized(byte[] data, int header) {
    return size(data, header) > MAX_SIZE;
  }

  static boolean isGtid(int type) {
    return type == GTID || type == ANONYMOUS_GTID || type == TAGGED_GTID || type == MARIADB_GTID;
  }

  static long seconds(byte[] data, int header) {
    return Integer.toUnsignedLong(Cursor.int32(data, header + SECONDS));
  }

  /** How many of the event's bytes are read into memory. */
  static int heldSize(byte[] data, int header) {
    long size = size(data, header);
    if (size < LENGTH) {
      throw new UnreadableEventException("an event's length is wrong");
    }
    return size > MAX_SIZE ? OVERSIZED_START : (int) size;
  }

  /** The server on which the event was first logged. */
  static long serverId(byte[] data, int header) {
    return Integer.toUnsignedLong(Cursor.int32(data, header + SERVER_ID));
  }

  static long size(byte[] data, int header) {
    return Integer.toUnsignedLong(Cursor.int32(data, header + SIZE));
  }
}
