package io.mzmysql.replication.status;

import io.mzmysql.replication.position.GtidPosition;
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

  /** Ranges that tile the whole UUID space, in order. */
  public static List<ProgressRange> of(@Nullable Position position) {
    List<ProgressRange> ranges = new ArrayList<>();
    UUID next = FIRST;
    for (Map.Entry<UUID, Long> known : nextTransactions(position).entrySet()) {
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

  /** For each server, the number after its highest untagged transaction. */
  private static Map<UUID, Long> nextTransactions(@Nullable Position position) {
    Map<UUID, Long> next = new LinkedHashMap<>();
    if (position instanceof GtidPosition gtids) {
      gtids
          .executed()
          .intervals()
          .forEach(
              (origin, bounds) ->
                  next.putIfAbsent(
                      origin.server(), origin.tag().isEmpty() ? bounds[bounds.length - 1] : 1));
    }
    return next;
  }

  private static UUID step(UUID uuid, int by) {
    long low = uuid.getLeastSignificantBits() + by;
    boolean wrapped = low == (by > 0 ? 0 : -1);
    return new UUID(uuid.getMostSignificantBits() + (wrapped ? by : 0), low);
  }
}
