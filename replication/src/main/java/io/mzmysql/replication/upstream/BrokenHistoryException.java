package io.mzmysql.replication.upstream;

import java.sql.SQLException;

/** MySQL cannot continue from the mirror's position, so every table must be copied again. */
public final class BrokenHistoryException extends SQLException {
  private static final long serialVersionUID = 1;

  public BrokenHistoryException(String reason) {
    super(reason, "55000");
  }

  /** The server's history is not the one that was followed, as the evidence shows. */
  public static BrokenHistoryException reset(String evidence) {
    return new BrokenHistoryException(
        "MySQL's binlog was reset, or the server was restored or replaced: %s."
            .formatted(evidence));
  }
}
