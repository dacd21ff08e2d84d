package io.mzmysql.replication.mirror;

import io.mzmysql.replication.position.Position;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state that is published with the rows.
 *
 * @param position null until the first contact with MySQL
 * @param prepared the store table that holds each prepared XA transaction's changes, by its id
 */
public record MirrorState(
    Catalog catalog, @Nullable Position position, Map<String, Integer> prepared) {
  public static final MirrorState EMPTY = new MirrorState(Catalog.EMPTY, null, Map.of());

  public MirrorState {
    prepared = Map.copyOf(prepared);
  }

  /** Whether the state holds every transaction before the position. */
  public boolean includes(Position other) {
    return position != null && position.includes(other);
  }
}
