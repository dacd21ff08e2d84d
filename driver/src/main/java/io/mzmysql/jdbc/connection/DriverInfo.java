package io.mzmysql.jdbc.connection;

/** The driver's own name and version, as opposed to MySQL's. */
public final class DriverInfo {
  public static final String NAME = "mzmysql";
  public static final int MAJOR_VERSION = 0;
  public static final int MINOR_VERSION = 1;
  public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION;

  private DriverInfo() {}
}
