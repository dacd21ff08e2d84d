package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/** The store's file cannot be used. The message never holds row data. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What is wrong with the file. */
  public enum Reason {
    IN_USE,
    NEWER_FORMAT,
    DAMAGED,
    /** Reading or writing failed, as on a full disk. The last checkpoint is intact. */
    IO,
    CLOSED
  }

  private final Reason reason;

  StoreException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
