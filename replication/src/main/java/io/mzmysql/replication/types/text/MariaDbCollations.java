package io.mzmysql.replication.types.text;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

  /** The languages that MariaDB names, by MySQL's codes. The rest need no rules of their own. */
  private static final String LANGUAGES =
      " de_pb=german2 is=icelandic lv=latvian ro=romanian sl=slovenian pl=polish et=estonian es=spanish sv=swedish"
          + " tr=turkish cs=czech da=danish lt=lithuanian sk=slovak es_trad=spanish2 la=roman eo=esperanto hu=hungarian"
          + " hr=croatian vi=vietnamese ";

  private MariaDbCollations() {}

  /** The collation for which a name such as {@code utf8mb4_sv_0900_ai_ci} stands. */
  static Collation aliased(String name) {
    if (name.endsWith("_bin")) {
      return named("utf8mb4_nopad_bin").orElseThrow();
    }
    String[] parts =
        name.replaceFirst("^utf8mb4_?", "").replaceFirst("_ks$", "").split("_?0900_", -1);
    Matcher language = Pattern.compile(" " + parts[0] + "=(\\w+)").matcher(LANGUAGES);
    return named(
            "utf8mb4_uca1400_%snopad_%s"
                .formatted(language.find() ? language.group(1) + "_" : "", parts[1]))
        .orElseThrow();
  }

  static Optional<Collation> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  static Optional<Collation> byId(int id) {
    return Optional.ofNullable(BY_ID.get(id));
  }
}
