package io.mzmysql.replication.settings;

import org.jspecify.annotations.Nullable;

/**
 * TLS for every upstream connection. Key stores are Connector/J options, in {@link
 * UpstreamSettings#connectorOptions}.
 *
 * @param ca PEM text of the trusted certificates
 * @param certificate PEM text of the client's certificate chain
 * @param key PEM text of the client's private key
 */
public record TlsSettings(
    SslMode mode, @Nullable String ca, @Nullable String certificate, @Nullable Secret key) {}
