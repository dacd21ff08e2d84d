package io.mzmysql.replication.upstream;

import io.mzmysql.replication.settings.Endpoint;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/** Tells the kinds of upstream failure apart, and words them. */
public final class UpstreamErrors {
  /** The SQLState of a link that is down, as Connector/J reports it. */
  public static final String LINK_FAILURE = "08S01";

  static final String CONNECTION_REJECTED = "08004";

  private static final int MISSING_PRIVILEGE = 1227;

  /** Wrong password (twice), host not allowed, password expired (twice), account locked (four). */
  private static final Set<Integer> LOGIN_REFUSED =
      Set.of(1045, 1698, 1130, 1820, 1862, 3118, 3955, 4150, 4151);

  /** Too many connections: in all, for the user (twice). */
  private static final Set<Integer> BUSY = Set.of(1040, 1203, 1226);

  private UpstreamErrors() {}

  /** Whether MySQL is up and has no room for another connection. */
  public static boolean isBusy(SQLException e) {
    return BUSY.contains(e.getErrorCode());
  }

  /** Whether a statement needs a global privilege that the account lacks. */
  static boolean lacksPrivilege(SQLException e) {
    return e.getErrorCode() == MISSING_PRIVILEGE;
  }

  /** Whether MySQL answered and turned the account away. */
  public static boolean isLoginRefused(SQLException e) {
    return LOGIN_REFUSED.contains(e.getErrorCode());
  }

  /** Whether MySQL did not answer, or cannot take a connection for now. */
  public static boolean isLost(SQLException e) {
    return LINK_FAILURE.equals(e.getSQLState());
  }

  /** The error for a link that broke after the login. */
  public static SQLException lost(Endpoint endpoint, Exception cause) {
    return new SQLTransientConnectionException(
        "Lost the link to MySQL at %s: %s.".formatted(endpoint, rootMessage(cause)),
        LINK_FAILURE,
        cause);
  }

  /** Ends a link, so that the next one goes by the kind of position that now suits. */
  public static SQLException gtidModeChanged() {
    return new SQLTransientConnectionException("MySQL's gtid_mode has changed.", LINK_FAILURE);
  }

  /** Gives one wording and SQLState to Connector/J's several reports of a broken link. */
  public static Throwable reword(Endpoint endpoint, Throwable failure) {
    if (failure instanceof SQLException e) {
      boolean broke =
          e instanceof SQLRecoverableException
              || "08003".equals(e.getSQLState())
              || ("S1000".equals(e.getSQLState()) && causedBy(e, IOException.class));
      return broke ? lost(endpoint, e) : e;
    }
    return failure;
  }

  static SQLException ofConnect(Endpoint endpoint, SQLException e) {
    if (root(e) instanceof SQLFeatureNotSupportedException unsupported) {
      return unsupported;
    }
    if (isLoginRefused(e)) {
      return new SQLInvalidAuthorizationSpecException(
          "%s. Check the user and the password for MySQL at %s."
              .formatted(rootMessage(e), endpoint),
          "28000",
          e.getErrorCode(),
          e);
    }
    if (causedBy(e, SSLHandshakeException.class) && !linkBroke(e)) {
      return rejected(
          endpoint,
          e,
          "Check that sslCa holds the server's CA, that its certificate names this host (or use"
              + " sslMode=VERIFY_CA), and that it accepts sslCert.");
    }
    String message = rootMessage(e);
    if (message.contains("Public Key Retrieval")) {
      return rejected(
          endpoint, e, "Use TLS, or give serverRSAPublicKeyFile or allowPublicKeyRetrieval=true.");
    }
    if (message.contains("SSL Connection required, but not provided")) {
      return rejected(
          endpoint, e, "Turn TLS on at the server, or use sslMode=DISABLED on a trusted network.");
    }
    if (causedBy(e, IOException.class) || isLost(e) || isBusy(e)) {
      return new SQLTransientConnectionException(
          "Cannot reach MySQL at %s: %s. Check the host and the port, and that the server is up."
              .formatted(endpoint, message),
          LINK_FAILURE,
          e.getErrorCode(),
          e);
    }
    return rejected(endpoint, e, "Check the URL's login and TLS options.");
  }

  private static SQLException rejected(Endpoint endpoint, SQLException e, String remedy) {
    return new SQLNonTransientConnectionException(
        "Cannot connect to MySQL at %s: %s. %s".formatted(endpoint, rootMessage(e), remedy),
        CONNECTION_REJECTED,
        e.getErrorCode(),
        e);
  }

  private static boolean linkBroke(Throwable e) {
    return causedBy(e, EOFException.class) || causedBy(e, SocketException.class);
  }

  private static boolean causedBy(Throwable e, Class<? extends Throwable> kind) {
    return Stream.iterate(e, Objects::nonNull, Throwable::getCause).anyMatch(kind::isInstance);
  }

  private static Throwable root(Throwable e) {
    return e.getCause() == null ? e : root(e.getCause());
  }

  private static String rootMessage(Throwable e) {
    Throwable root = root(e);
    String message = Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    String prefix = root instanceof UnknownHostException ? "unknown host " : "";
    return prefix + message.replaceFirst("\\.\\s*$", "");
  }
}
