package io.mzmysql.replication.position;

/**
 * A point between two transactions in the upstream's history, from which streaming can resume.
 * {@code toString} gives the form that MySQL prints.
 */
public sealed interface Position permits GtidPosition {
  /** Whether every transaction before {@code other} also lies before this point. */
  boolean includes(Position other);

  /** The number of transactions before {@code other} that this point lacks. */
  long transactionsBehind(Position other);

  /** The number of transactions before this point. */
  long transactionCount();

  /** When MySQL committed the last transaction, in epoch microseconds; 0 if none was streamed. */
  long commitMicros();

  /** The stored form, which {@link #decode} reads. */
  String encode();

  static Position decode(String encoded) {
    return GtidPosition.decode(encoded);
  }
}
