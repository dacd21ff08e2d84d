package io.mzmysql.replication.position;

import java.util.UUID;

/** A series of transaction numbers: a server's UUID and a tag, which is usually empty. */
public record GtidOrigin(UUID server, String tag) implements Comparable<GtidOrigin> {
  /** Orders as MySQL prints; {@link UUID#compareTo} would compare signed halves. */
  @Override
  public int compareTo(GtidOrigin other) {
    int order =
        Long.compareUnsigned(
            server.getMostSignificantBits(), other.server.getMostSignificantBits());
    if (order == 0) {
      order =
          Long.compareUnsigned(
              server.getLeastSignificantBits(), other.server.getLeastSignificantBits());
    }
    return order != 0 ? order : tag.compareTo(other.tag);
  }
}
