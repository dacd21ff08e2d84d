package io.mzmysql.replication.upstream;

import java.sql.SQLNonTransientException;

/** The server is set up wrongly, and so that mirrored tables change with no trace in its binlog. */
public final class UnloggedChangesException extends SQLNonTransientException {
  private static final long serialVersionUID = 1;

  UnloggedChangesException(String reason) {
    super(reason, "55000");
  }
}
