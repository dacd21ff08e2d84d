package io.mzmysql.sql.function.string;

import io.mzmysql.sql.function.Registry;

/** Registers this package's functions. */
public final class StringFunctions {
  private StringFunctions() {}

  public static void register(Registry registry) {
    Measures.register(registry);
    Slices.register(registry);
    Edits.register(registry);
    Concatenations.register(registry);
    Searches.register(registry);
    RegexFunctions.register(registry);
    NumberTexts.register(registry);
    Encodings.register(registry);
    Hashes.register(registry);
    Ciphers.register(registry);
    Addresses.register(registry);
    Uuids.register(registry);
    Vectors.register(registry);
  }
}
