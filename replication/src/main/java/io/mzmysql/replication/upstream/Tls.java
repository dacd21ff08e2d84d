package io.mzmysql.replication.upstream;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.settings.SslMode;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** The TLS of upstream connections: one context, built once from PEM text or key stores. */
final class Tls {
  private static final Set<String> PROTOCOLS = Set.of("TLSv1.2", "TLSv1.3");

  private final UpstreamSettings settings;
  private final @Nullable SSLContext context;

  private Tls(UpstreamSettings settings, @Nullable SSLContext context) {
    this.settings = settings;
    this.context = context;
  }

  static Tls of(UpstreamSettings settings) throws SQLException {
    if (settings.tls().mode() == SslMode.DISABLED) {
      return new Tls(settings, null);
    }
    try {
      TlsKeys keys = new TlsKeys(settings);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.keyManagers(), keys.trustManagers(), null);
      return new Tls(settings, context);
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new SQLNonTransientConnectionException(
          "Cannot set up TLS: " + e.getMessage(), UpstreamErrors.CONNECTION_REJECTED, e);
    }
  }

  Socket handshake(Socket plain, String host, int port) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            requireNonNull(context).getSocketFactory().createSocket(plain, host, port, true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setProtocols(
        allowed("tlsVersions", Stream.of(parameters.getProtocols()).filter(PROTOCOLS::contains)));
    parameters.setCipherSuites(allowed("tlsCiphersuites", Stream.of(parameters.getCipherSuites())));
    if (settings.tls().mode() == SslMode.VERIFY_IDENTITY) {
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
    }
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    CipherWarmUp.startOnce();
    return socket;
  }

  /** Those of the JVM's choices that the option lists; all of them if it is not given. */
  private String[] allowed(String option, Stream<String> choices) {
    String given = settings.connectorOptions().get(option);
    if (given == null) {
      return choices.toArray(String[]::new);
    }
    return choices
        .filter(List.of(given.strip().split("\\s*,\\s*"))::contains)
        .toArray(String[]::new);
  }
}
