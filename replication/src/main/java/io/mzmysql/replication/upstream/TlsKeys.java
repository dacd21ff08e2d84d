package io.mzmysql.replication.upstream;

import io.mzmysql.replication.settings.SslMode;
import io.mzmysql.replication.settings.TlsSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URL;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Finds the client's key and the trusted certificates: PEM first, then Connector/J's key stores.
 */
final class TlsKeys {
  private static final char[] NO_PASSWORD = {};

  private record Store(KeyStore keys, char[] password) {}

  private final TlsSettings tls;
  private final Map<String, String> options;

  TlsKeys(UpstreamSettings settings) {
    tls = settings.tls();
    options = settings.connectorOptions();
  }

  KeyManager[] keyManagers() throws GeneralSecurityException, IOException {
    Store store = tls.certificate() != null || tls.key() != null ? pemIdentity() : storedIdentity();
    if (store == null) {
      return new KeyManager[0];
    }
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store.keys(), store.password());
    return factory.getKeyManagers();
  }

  TrustManager[] trustManagers() throws GeneralSecurityException, IOException {
    if (tls.mode() != SslMode.VERIFY_CA && tls.mode() != SslMode.VERIFY_IDENTITY) {
      return new TrustManager[] {new AnyServer()};
    }
    Store store = tls.ca() != null ? pemAuthorities(tls.ca()) : optionStore("trust");
    if (store == null && !fallsBack("fallbackToSystemTrustStore")) {
      throw new GeneralSecurityException("no certificate is trusted. Give sslCa or a trust store.");
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store == null ? null : store.keys());
    return factory.getTrustManagers();
  }

  private Store pemIdentity() throws GeneralSecurityException, IOException {
    if (tls.certificate() == null || tls.key() == null) {
      throw new GeneralSecurityException("sslCert and sslKey must be given together.");
    }
    List<Certificate> chain = Pem.certificates("sslCert", tls.certificate());
    PrivateKey key = Pem.privateKey(tls.key().value(), chain.get(0).getPublicKey());
    KeyStore keys = emptyStore();
    keys.setKeyEntry("client", key, NO_PASSWORD, chain.toArray(Certificate[]::new));
    return new Store(keys, NO_PASSWORD);
  }

  private static Store pemAuthorities(String pem) throws GeneralSecurityException, IOException {
    KeyStore keys = emptyStore();
    for (Certificate authority : Pem.certificates("sslCa", pem)) {
      keys.setCertificateEntry("ca" + keys.size(), authority);
    }
    return new Store(keys, NO_PASSWORD);
  }

  private @Nullable Store storedIdentity() throws GeneralSecurityException, IOException {
    Store store = optionStore("client");
    String system = System.getProperty("javax.net.ssl.keyStore", "");
    if (store != null || system.isEmpty() || !fallsBack("fallbackToSystemKeyStore")) {
      return store;
    }
    return load(
        Path.of(system).toUri().toURL(),
        System.getProperty("javax.net.ssl.keyStoreType", "JKS"),
        System.getProperty("javax.net.ssl.keyStorePassword", ""));
  }

  private @Nullable Store optionStore(String kind) throws GeneralSecurityException, IOException {
    String prefix = kind + "CertificateKeyStore";
    String url = options.getOrDefault(prefix + "Url", "");
    if (url.isEmpty()) {
      return null;
    }
    return load(
        new URL(url),
        options.getOrDefault(prefix + "Type", "JKS"),
        options.getOrDefault(prefix + "Password", ""));
  }

  private static Store load(URL url, String type, String password)
      throws GeneralSecurityException, IOException {
    KeyStore keys = KeyStore.getInstance(type);
    try (InputStream in = url.openStream()) {
      keys.load(in, password.isEmpty() ? null : password.toCharArray());
    }
    return new Store(keys, password.toCharArray());
  }

  private boolean fallsBack(String option) {
    return !Set.of("false", "no")
        .contains(options.getOrDefault(option, "").toLowerCase(Locale.ROOT));
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore keys = KeyStore.getInstance("JKS");
    keys.load(null, null);
    return keys;
  }

  /** PREFERRED and REQUIRED encrypt without checking who answers, as in every MySQL client. */
  private static final class AnyServer extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
