package io.mzmysql.replication.mirror;

import io.mzmysql.replication.position.Position;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state that is published with the rows.
 *
 * @param position null until the first contact with MySQL
 * @param server the {@code server_uuid} that it was last followed from
 * @param prepared the store table that holds each prepared XA transaction's changes, by its id
 * @param changes how many row changes the binlog has brought in all
 */
public record MirrorState(
    Catalog catalog,
    @Nullable Position position,
    String server,
    Map<String, Long> prepared,
    long changes,
    Past past,
    CommitTimes times) {
  public static final MirrorState EMPTY =
      new MirrorState(Catalog.EMPTY, null, "", Map.of(), 0, Past.NONE, CommitTimes.NONE);

  public MirrorState {
    prepared = Map.copyOf(prepared);
  }

  /** The state of a catalog that is put together from several sources, and so has no position. */
  public static MirrorState of(Catalog catalog) {
    return EMPTY.withCatalog(catalog);
  }

  public MirrorState withCatalog(Catalog other) {
    return new MirrorState(other, position, server, prepared, changes, past, times);
  }

  /** Whether the state holds every transaction before the position. */
  public boolean includes(Position other) {
    return position != null && position.includes(other);
  }
}
