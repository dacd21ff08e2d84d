package io.mzmysql.jdbc.declare;

/** The databases that the driver makes up rather than mirrors. */
public final class SystemDatabases {
  public static final String INTERNAL = "mz_internal";

  private SystemDatabases() {}

  public static boolean includes(String name) {
    return name.equalsIgnoreCase(INTERNAL) || name.equalsIgnoreCase("information_schema");
  }
}
