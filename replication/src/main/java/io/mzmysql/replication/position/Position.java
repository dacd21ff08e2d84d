package io.mzmysql.replication.position;

/**
 * A point between two transactions in the upstream's history, from which the mirror can go on.
 * {@code toString} gives the form that MySQL prints.
 */
public sealed interface Position permits BinlogPosition, PollPosition {
  /** Whether every transaction before {@code other} is known to lie before this point. */
  boolean includes(Position other);

  /** The number of transactions before {@code other} that this point lacks; 1 if unknown. */
  long transactionsBehind(Position other);

  /** The number of transactions before this point, or failing that a number that rises too. */
  long transactionCount();

  /** When MySQL committed the last transaction, in epoch microseconds; 0 if none was streamed. */
  long commitMicros();

  /** What {@code @@gtid_executed} shows for it. */
  default String gtidText() {
    return "";
  }

  /** The stored form, which {@link #decode} reads. */
  String encode();

  static Position decode(String encoded) {
    String kind = encoded.split(" ", 2)[0];
    return switch (kind) {
      case GtidPosition.KIND -> GtidPosition.decode(encoded);
      case FilePosition.KIND -> FilePosition.decode(encoded);
      case MariaPosition.KIND -> MariaPosition.decode(encoded);
      case PollPosition.KIND -> PollPosition.decode(encoded);
      default -> throw new IllegalArgumentException("Unknown kind of position: " + kind);
    };
  }
}
