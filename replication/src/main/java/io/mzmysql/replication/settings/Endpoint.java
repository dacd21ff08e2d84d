package io.mzmysql.replication.settings;

/** A server's address. An IPv6 literal has no brackets in {@code host}. */
public record Endpoint(String host, int port) {
  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
