package io.mzmysql.replication.position;

import org.jspecify.annotations.Nullable;

/** A position from which a binlog stream can resume. */
public sealed interface BinlogPosition extends Position
    permits GtidPosition, FilePosition, MariaPosition {
  /** Where it lies in the binlog of the server that it was streamed from; null if not known. */
  @Nullable Place place();

  /** The same transactions at another place. */
  BinlogPosition at(Place place);

  /** The position after one more transaction, which ends at a place if that is known. */
  BinlogPosition after(Gtid transaction, @Nullable Place end);
}
