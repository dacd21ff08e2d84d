package io.mzmysql.benchmarks;

import java.util.Locale;

/** Whether the contenders encrypt their connections. */
enum Tls {
  OFF("DISABLED"),
  ON("REQUIRED");

  final String sslMode;

  Tls(String sslMode) {
    this.sslMode = sslMode;
  }

  static Tls named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  String option() {
    return "sslMode=" + sslMode;
  }

  @Override
  public String toString() {
    return "TLS " + name().toLowerCase(Locale.ROOT);
  }
}
