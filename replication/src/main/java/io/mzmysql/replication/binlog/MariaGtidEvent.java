package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.MariaGtid;
import io.mzmysql.replication.upstream.PreparedXa;
import org.jspecify.annotations.Nullable;

/**
 * The event that starts a transaction on MariaDB, where it stands for BEGIN and XA START too.
 *
 * @param explicit whether an event of its own ends the transaction
 * @param xid of the XA transaction that is about to be prepared, or else is being decided
 * @param hasEffect false for the start and the rollback of an ALTER that is logged in two phases
 */
record MariaGtidEvent(Gtid gtid, boolean explicit, @Nullable String xid, boolean hasEffect) {
  private static final int STANDALONE = 0x01;
  private static final int HAS_COMMIT_ID = 0x02;
  private static final int PREPARED_XA = 0x40;
  private static final int COMPLETED_XA = 0x80;

  // Among the extra flags.
  private static final int START_ALTER = 0x02;
  private static final int ROLLBACK_ALTER = 0x08;

  static MariaGtidEvent read(Cursor event) {
    int header = event.skip(EventHeader.LENGTH);
    long micros = EventHeader.seconds(event.data, header) * 1_000_000;
    long server = EventHeader.serverId(event.data, header);
    long sequence = event.unsigned(8);
    MariaGtid name = new MariaGtid(event.unsigned(4), server, sequence);
    int flags = event.u8();
    event.skip((flags & HAS_COMMIT_ID) == 0 ? 0 : 8);
    String xid = (flags & (PREPARED_XA | COMPLETED_XA)) == 0 ? null : readXid(event);
    int extraFlags = event.remaining() == 0 ? 0 : event.u8();
    return new MariaGtidEvent(
        new Gtid(name.origin(), sequence, micros, micros),
        (flags & (STANDALONE | COMPLETED_XA)) == 0,
        xid,
        (extraFlags & (START_ALTER | ROLLBACK_ALTER)) == 0);
  }

  boolean decidesXa() {
    return xid != null && !explicit;
  }

  /** A replica stamps this event anew, but keeps the time of the one that follows it. */
  Gtid followedBy(byte[] nextEvent, int header) {
    long originalMicros = EventHeader.seconds(nextEvent, header) * 1_000_000;
    return new Gtid(gtid.origin(), gtid.number(), gtid.commitMicros(), originalMicros);
  }

  private static String readXid(Cursor in) {
    long format = in.unsigned(4);
    int transactionLength = in.u8();
    int branchLength = in.u8();
    return PreparedXa.name(format, transactionLength, in.bytes(transactionLength + branchLength));
  }
}
