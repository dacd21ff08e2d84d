package io.mzmysql.replication.source;

import io.mzmysql.replication.binlog.UnreadableEventException;
import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.upstream.UpstreamErrors;
import io.mzmysql.store.StoreException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.util.stream.Stream;

/** The errors of a source, each with its cause and its remedy. */
public final class SourceErrors {
  /** The SQLState of an event that could not be read or applied. */
  static final String INTERNAL = "XX000";

  private static final String WRONG_STATE = "55000";
  private static final String IN_USE = "55006";
  private static final String IO_FAILURE = "58030";
  private static final int ACCESS_DENIED = 1045;

  private static final String CHECK_DISK = "Check that it is writable and that the disk has room.";

  private SourceErrors() {}

  public static SQLException folderInUse(Path folder) {
    return new SQLNonTransientException(
        ("dataDir %s is in use by another process, class loader or mirror with other options."
                + " Close that one first, or choose another dataDir.")
            .formatted(folder),
        IN_USE);
  }

  static SQLException folderUnusable(Path folder, Exception cause) {
    return new SQLNonTransientException(
        "Cannot use the folder %s: %s. %s".formatted(folder, cause, CHECK_DISK), IO_FAILURE, cause);
  }

  static SQLException otherSource(Path folder, String difference) {
    return new SQLNonTransientException(
        "dataDir %s was made for another source: %s. Choose another dataDir, or delete this one."
            .formatted(folder, difference),
        WRONG_STATE);
  }

  static SQLException otherLogin(Path folder) {
    return new SQLInvalidAuthorizationSpecException(
        "Access denied: the declarations in dataDir %s were made with another user or password."
                .formatted(folder)
            + " Connect with those, or choose another dataDir.",
        "28000",
        ACCESS_DENIED);
  }

  static SQLException declarationsDamaged(Path file) {
    return new SQLNonTransientException(
        "%s fails its checksum, and was left untouched.".formatted(file)
            + " Restore it from a backup, or delete it and declare the sources again.",
        "XX001");
  }

  static SQLException newerFormat(Path folder) {
    return new SQLNonTransientException(
        ("dataDir %s has a newer format than this driver reads, and was left untouched."
                + " Use a newer driver, or choose another dataDir.")
            .formatted(folder),
        WRONG_STATE);
  }

  static SQLException ofStore(Path folder, StoreException e) {
    return switch (e.reason()) {
      case IN_USE -> folderInUse(folder);
      case NEWER_FORMAT -> newerFormat(folder);
      case DAMAGED -> new SQLTransientException(e.getMessage(), "XX001", e);
      case IO, CLOSED ->
          new SQLTransientException("%s. %s".formatted(e.getMessage(), CHECK_DISK), IO_FAILURE, e);
    };
  }

  /** Only the type and the place: the message of an unexpected exception may quote a row. */
  static SQLException unexpected(Throwable e) {
    if (e instanceof UnreadableEventException) {
      return new SQLTransientException(e.getMessage(), INTERNAL);
    }
    return new SQLTransientException(
        "Replication failed with %s at %s."
            .formatted(e.getClass().getName(), Stream.of(e.getStackTrace()).limit(4).toList()),
        INTERNAL);
  }

  static SQLException wrongPasswordOffline(String user) {
    return new SQLInvalidAuthorizationSpecException(
        ("Access denied for user '%s': MySQL cannot be reached, and the password is not the one"
                + " that it last accepted.")
            .formatted(user),
        "28000",
        ACCESS_DENIED);
  }

  static SQLException unavailable(String source, SQLException cause, String remedy) {
    return new SQLTransientException(
        "Source %s is not following MySQL. %s %s".formatted(source, cause.getMessage(), remedy),
        cause.getSQLState(),
        cause.getErrorCode(),
        cause);
  }

  static SQLException betterHost(Endpoint tried, Endpoint better) {
    return new SQLTransientConnectionException(
        "MySQL at %s cannot continue the mirror's history, and %s can.".formatted(tried, better),
        UpstreamErrors.LINK_FAILURE);
  }

  static SQLException paused() {
    return new SQLTransientException("It is paused.", WRONG_STATE);
  }

  static SQLException noGtids(String source) {
    return new SQLNonTransientException(
        "Source %s does not go by GTIDs, because gtid_mode was not ON or capture is poll. Use CALL mz_sync()."
            .formatted(source),
        "55000");
  }

  static SQLException closed() {
    return new SQLNonTransientConnectionException("The connection is closed.", "08003");
  }
}
