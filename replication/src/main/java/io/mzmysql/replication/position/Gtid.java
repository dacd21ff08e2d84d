package io.mzmysql.replication.position;

import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's identity, with its commit times in epoch microseconds.
 *
 * @param number 0 for a transaction that MySQL logged with no GTID
 * @param commitMicros when the server that sent it committed it
 * @param originalCommitMicros when its origin committed it (MariaDB: began it): the same on every
 *     replica
 */
public record Gtid(GtidOrigin origin, long number, long commitMicros, long originalCommitMicros) {
  private static final int FIRST_FIELD = 2;

  public boolean isAnonymous() {
    return number == 0;
  }

  /** What follows the kind and the GTIDs of a stored position. */
  static String encode(@Nullable Gtid last) {
    return last == null
        ? ""
        : String.join(
            " ",
            "",
            last.origin.server().toString(),
            last.origin.tag(),
            Long.toString(last.number),
            Long.toString(last.commitMicros),
            Long.toString(last.originalCommitMicros));
  }

  static @Nullable Gtid decode(String[] position) {
    if (position.length == FIRST_FIELD) {
      return null;
    }
    String[] fields = Arrays.copyOfRange(position, FIRST_FIELD, position.length);
    return new Gtid(
        new GtidOrigin(UUID.fromString(fields[0]), fields[1]),
        Long.parseLong(fields[2]),
        Long.parseLong(fields[3]),
        Long.parseLong(fields[4]));
  }
}
