package io.mzmysql.replication.settings;

/** A password or private key, which never appears in text by accident. */
public record Secret(String value) {
  public static final Secret NONE = new Secret("");

  @Override
  public String toString() {
    return "***";
  }
}
