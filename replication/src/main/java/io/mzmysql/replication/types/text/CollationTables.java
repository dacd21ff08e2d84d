package io.mzmysql.replication.types.text;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Says which tables hold a collation's rules. Collations that agree share one. */
final class CollationTables {
  /** These do not compare by one weight after another, or have too many weights to carry. */
  private static final Set<String> IRREGULAR =
      Set.of(
          "big5_chinese_ci",
          "latin2_czech_cs",
          "cp1250_czech_cs",
          "tis620_thai_ci",
          "gb18030_chinese_ci",
          "gb18030_unicode_520_ci");

  /**
   * The languages whose collations have no {@link Tailoring}: they differ in too much, or in
   * MariaDB.
   */
  private static final Pattern UNTAILORED =
      Pattern.compile(
          "(zh|ja|vi|lt|sinhala|croatian|general|unicode|tolower)_.*|(da|nb|nn)_0900_as_cs");

  private CollationTables() {}

  /** The name without its character set. */
  static String rules(Collation collation) {
    String name = collation.name().replace("_nopad_", "_");
    return name.substring(name.indexOf('_') + 1);
  }

  /** Whether it is one of MySQL's for a language, in UTF-8. */
  static boolean isTailored(Collation collation) {
    String rules = rules(collation);
    return collation.name().startsWith("utf8mb")
        && Character.isLetter(rules.charAt(0))
        && !collation.comparesCodes()
        && !UNTAILORED.matcher(rules).matches()
        && Collation.all().contains(collation);
  }

  /** The rules that a language's collation starts from. */
  static String generalRules(Collation collation) {
    int version = collation.name().indexOf("0900_");
    return version < 0 ? "unicode_ci" : collation.name().substring(version);
  }

  /** The tables of weights by level; none if the collation is not implemented or needs none. */
  static List<String> weights(Collation collation) {
    String name = collation.name().replace("_nopad_", "_");
    if (collation.comparesCodes() || IRREGULAR.contains(name)) {
      return List.of();
    }
    if (!collation.characterSet().isUnicode()) {
      return List.of(name);
    }
    String rules = isTailored(collation) ? generalRules(collation) : rules(collation);
    return switch (rules) {
      case "general_ci", "unicode_ci", "unicode_520_ci" -> List.of(rules);
      case "0900_ai_ci" -> List.of("0900 letters");
      case "0900_as_ci" -> List.of("0900 letters", "0900 accents");
      case "0900_as_cs" -> List.of("0900 letters", "0900 accents", "0900 cases");
      case "uca1400_ai_ci" -> List.of("1400 letters");
      default -> List.of();
    };
  }

  /** What the names of the tables of upper and lower case start with. */
  static String letterCase(Collation collation) {
    String name = collation.name();
    if (!collation.characterSet().isUnicode()) {
      CharacterSet set = collation.characterSet();
      boolean varies = set.maxBytes() == 1 && set != CharacterSet.ASCII;
      return varies ? name.replace("_nopad_", "_") : set.sqlName();
    } else if (name.contains("_0900_")) {
      return "0900";
    } else if (name.contains("_uca1400_")) {
      return "1400";
    } else if (name.contains("_520_")) {
      return "520";
    }
    return name.contains("_turkish_") ? "turkish" : "general";
  }
}
