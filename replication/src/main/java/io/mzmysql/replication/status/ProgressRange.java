package io.mzmysql.replication.status;

import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One row of a source's progress table.
 *
 * @param nextTransaction null for a range that holds no known server
 */
public record ProgressRange(UUID lower, UUID upper, @Nullable Long nextTransaction) {
  private static final UUID FIRST = new UUID(0, 0);
  private static final UUID LAST = new UUID(-1, -1);

  /** Ranges that tile the whole UUID space, in order, for a position from a followed server. */
  public static List<ProgressRange> of(@Nullable Position position, String followed) {
    List<ProgressRange> ranges = new ArrayList<>();
    UUID next = FIRST;
    for (Map.Entry<UUID, Long> known : nextTransactions(position, followed).entrySet()) {
      UUID server = known.getKey();
      if (!server.equals(next)) {
        ranges.add(new ProgressRange(next, step(server, -1), null));
      }
      ranges.add(new ProgressRange(server, server, known.getValue()));
      if (server.equals(LAST)) {
        return ranges;
      }
      next = step(server, 1);
    }
    ranges.add(new ProgressRange(next, LAST, null));
    return ranges;
  }

  /**
   * For each server, the number after its highest untagged transaction. A domain of MariaDB's
   * stands for a server, and a binlog offset for a number.
   */
  private static Map<UUID, Long> nextTransactions(@Nullable Position position, String followed) {
    Map<UUID, Long> next = new LinkedHashMap<>();
    if (position instanceof GtidPosition gtids) {
      gtids
          .executed()
          .intervals()
          .forEach(
              (origin, bounds) ->
                  next.putIfAbsent(
                      origin.server(), origin.tag().isEmpty() ? bounds[bounds.length - 1] : 1));
    } else if (position instanceof MariaPosition maria) {
      maria
          .gtids()
          .forEach(
              gtid ->
                  next.put(
                      new UUID(0, gtid.domain()),
                      Math.min(gtid.leadOver(0), Long.MAX_VALUE - 1) + 1));
    } else if (position instanceof FilePosition file) {
      next.put(UUID.fromString(followed), file.place().number());
    }
    return next;
  }

  private static UUID step(UUID uuid, int by) {
    long low = uuid.getLeastSignificantBits() + by;
    boolean wrapped = low == (by > 0 ? 0 : -1);
    return new UUID(uuid.getMostSignificantBits() + (wrapped ? by : 0), low);
  }
}
