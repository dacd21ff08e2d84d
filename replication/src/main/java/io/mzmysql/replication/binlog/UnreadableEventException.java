package io.mzmysql.replication.binlog;

/** An event is damaged or cannot be decoded. The message holds nothing of the event's content. */
public final class UnreadableEventException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnreadableEventException(String reason) {
    super("Cannot read the binlog: " + reason + ".");
  }
}
