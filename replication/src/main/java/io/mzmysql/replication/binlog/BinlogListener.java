package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;

/**
 * Receives transactions in binlog order, on one thread. A transaction is {@link #begin}, any number
 * of changes, then one of {@link #commit}, {@link #rollback} and {@link #xaPrepare}; DDL and an XA
 * verdict are framed in the same way. An exception ends the stream, perhaps in mid-transaction.
 */
public interface BinlogListener {
  void begin();

  /** The event and its bytes are reused after the call. */
  void rows(RowsEvent event);

  /** DDL, statement-format DML, or a savepoint statement. */
  void query(QueryEvent event);

  /**
   * Follows {@link #begin} in an XA transaction, which ends as prepared or, if one-phase,
   * committed.
   */
  void xaStart(String xid);

  /** Decides an XA transaction that was prepared earlier. */
  void xaVerdict(String xid, boolean committed);

  /** An event that may have changed any table, such as an incident. */
  void unknown(int eventType);

  /**
   * Comes just before {@link #commit} if no engine with transactions, such as InnoDB, took part.
   */
  default void nonTransactional() {}

  void commit(Position position);

  /** MySQL logged the transaction and rolled it back; only non-transactional changes stand. */
  void rollback(Position position);

  void xaPrepare(String xid, Position position);

  /**
   * Says, between transactions, that everything before {@code offset} has been delivered. It comes
   * before the stream waits for MySQL, at least once a second when idle, and at least once for each
   * buffer of a backlog, so it is the moment to publish.
   */
  void progress(BinlogOffset offset);

  /** Whether {@link #progress} is wanted after every transaction for now. */
  boolean wantsOffsets();
}
