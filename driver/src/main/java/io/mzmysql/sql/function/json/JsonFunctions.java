package io.mzmysql.sql.function.json;

import io.mzmysql.sql.function.Registry;

/** Registers this package's functions. */
public final class JsonFunctions {
  private JsonFunctions() {}

  public static void register(Registry registry) {
    JsonBuilders.register(registry);
    JsonReaders.register(registry);
    JsonTests.register(registry);
    JsonWriters.register(registry);
  }
}
