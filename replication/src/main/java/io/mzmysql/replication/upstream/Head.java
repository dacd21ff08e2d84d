package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;

/**
 * The end of a server's history at one moment.
 *
 * @param end lies at or past every transaction of {@code executed}
 */
public record Head(Position executed, BinlogOffset end) {
  /** Whether a server can get here from there without a reset. */
  public boolean follows(Head earlier) {
    return executed.includes(earlier.executed) && end.reaches(earlier.end);
  }
}
