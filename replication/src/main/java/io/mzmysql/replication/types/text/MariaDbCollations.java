package io.mzmysql.replication.types.text;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The collations that MariaDB has beyond MySQL's. They are read when one is first asked for. */
final class MariaDbCollations {
  static final String RESOURCE = "mariadb-collations.tsv";

  private static final Map<String, Collation> BY_NAME = new HashMap<>();
  private static final Map<Integer, Collation> BY_ID = new HashMap<>();

  static {
    Collation.read(RESOURCE, BY_NAME, BY_ID);
    for (FixedBinary type : FixedBinary.values()) {
      int id = CharacterSet.ASCII.binaryCollation().id();
      BY_NAME.put(type.collationName(), new Collation(id, type.collationName(), type));
    }
  }

  private MariaDbCollations() {}

  static Optional<Collation> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  static Optional<Collation> byId(int id) {
    return Optional.ofNullable(BY_ID.get(id));
  }
}
