package io.mzmysql.replication.upstream;

import java.sql.SQLException;

/** MySQL cannot continue from the mirror's position, so every table must be copied again. */
public final class BrokenHistoryException extends SQLException {
  private static final long serialVersionUID = 1;

  public BrokenHistoryException(String reason) {
    super(reason, "55000");
  }
}
