package io.mzmysql.replication.settings;

/** Whether upstream connections use TLS, and what they check of the server's certificate. */
public enum SslMode {
  DISABLED,
  PREFERRED,
  REQUIRED,
  VERIFY_CA,
  VERIFY_IDENTITY
}
