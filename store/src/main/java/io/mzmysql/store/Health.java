package io.mzmysql.store;

import io.mzmysql.store.StoreException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;

/** Remembers why a store stopped. After the first failure nothing more is written. */
final class Health {
  private final Path file;
  private final Consumer<StoreException> onFailure;
  private final AtomicReference<StoreException> stopped = new AtomicReference<>();

  Health(Path file, Consumer<StoreException> onFailure) {
    this.file = file;
    this.onFailure = onFailure;
  }

  boolean isGood() {
    return stopped.get() == null;
  }

  void check() {
    StoreException cause = stopped.get();
    if (cause != null) {
      throw new StoreException(cause.reason(), String.valueOf(cause.getMessage()), cause);
    }
  }

  void closed() {
    stopped.compareAndSet(null, new StoreException(Reason.CLOSED, "The mirror is closed.", null));
  }

  /** Records a failure and returns the first one, to be thrown. */
  StoreException fail(Throwable cause) {
    StoreException failure = explain(file, cause, Reason.IO);
    StoreException first = stopped.compareAndExchange(null, failure);
    if (first != null) {
      return first;
    }
    onFailure.accept(failure);
    return failure;
  }

  static StoreException damaged(Path file, String what) {
    return new StoreException(Reason.DAMAGED, "%s is damaged: %s.".formatted(file, what), null);
  }

  /** Names what a failure means; {@code otherwise} is for one that the system did not report. */
  static StoreException explain(Path file, Throwable cause, Reason otherwise) {
    if (cause instanceof StoreException known) {
      return known;
    }
    int code = cause instanceof MVStoreException coded ? coded.getErrorCode() : 0;
    if (code == DataUtils.ERROR_FILE_LOCKED) {
      return new StoreException(Reason.IN_USE, file + " is in use by another mirror.", cause);
    }
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    boolean cutShort = root instanceof EOFException;
    boolean system =
        (root instanceof IOException && !cutShort) || root instanceof VirtualMachineError;
    if (!system
        && (cutShort || code == DataUtils.ERROR_FILE_CORRUPT || otherwise == Reason.DAMAGED)) {
      return new StoreException(Reason.DAMAGED, file + " is damaged.", cause);
    }
    return new StoreException(Reason.IO, "Cannot use %s: %s".formatted(file, root), cause);
  }
}
