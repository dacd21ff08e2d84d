package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;

/** A change cannot be applied exactly. The message is the reason for the reload; it has no data. */
final class CannotFollow extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CannotFollow(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return requireNonNull(getMessage());
  }
}
