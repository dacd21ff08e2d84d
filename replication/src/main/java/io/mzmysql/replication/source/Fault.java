package io.mzmysql.replication.source;

import io.mzmysql.replication.binlog.BinlogStream;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Continuity;
import io.mzmysql.replication.upstream.UpstreamErrors;
import io.mzmysql.store.StoreException;
import java.sql.SQLException;

/** The kinds of failure, by what the source does about them. */
enum Fault {
  LOST("The mirror reconnects by itself."),
  REPLICA_BEHIND(
      "The mirror waits while the replica gains, and otherwise copies all tables again."),
  BROKEN_HISTORY(
      "The mirror copies all tables again. To avoid a purge, raise binlog_expire_logs_seconds, or"
          + " 'binlog retention hours' on RDS."),
  /** An event could not be sent, read or applied. */
  STREAM("The mirror tries again, and copies all tables again if this repeats."),
  REFUSED("Open a connection with the account's current password."),
  DAMAGED("The mirror sets the store aside and copies all tables again."),
  DISK("The mirror resumes from its last durable state once the disk works."),
  /** The server or the account is set up wrongly. */
  SETUP("The mirror resumes by itself once this is mended."),
  /** The user has stopped the source. */
  PAUSED("ALTER SOURCE with RESUME starts it again.");

  final String hint;

  Fault(String hint) {
    this.hint = hint;
  }

  static Fault of(SQLException cause) {
    if (cause instanceof BrokenHistoryException) {
      return BROKEN_HISTORY;
    }
    if (cause.getCause() instanceof StoreException store) {
      return store.reason() == StoreException.Reason.DAMAGED ? DAMAGED : DISK;
    }
    if (UpstreamErrors.isLoginRefused(cause)) {
      return REFUSED;
    }
    if (UpstreamErrors.isLost(cause)) {
      return LOST;
    }
    if (cause.getErrorCode() == BinlogStream.CANNOT_SEND
        || SourceErrors.INTERNAL.equals(cause.getSQLState())) {
      return STREAM;
    }
    return Continuity.BEHIND.equals(cause.getSQLState()) ? REPLICA_BEHIND : SETUP;
  }

  boolean isOfStore() {
    return this == DAMAGED || this == DISK;
  }
}
