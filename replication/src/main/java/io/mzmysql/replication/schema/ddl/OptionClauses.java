package io.mzmysql.replication.schema.ddl;

import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableOptions;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table options that a statement sets. */
final class OptionClauses {
  private static final Map<String, String> ENGINES =
      Map.ofEntries(
          Map.entry("INNODB", "InnoDB"),
          Map.entry("INNOBASE", "InnoDB"),
          Map.entry("MYISAM", "MyISAM"),
          Map.entry("MEMORY", "MEMORY"),
          Map.entry("HEAP", "MEMORY"),
          Map.entry("CSV", "CSV"),
          Map.entry("ARCHIVE", "ARCHIVE"),
          Map.entry("BLACKHOLE", "BLACKHOLE"),
          Map.entry("MERGE", "MRG_MYISAM"),
          Map.entry("MRG_MYISAM", "MRG_MYISAM"),
          Map.entry("ARIA", "Aria"));

  /** Options that say nothing about the rows, and are not kept. CONNECTION may hold a password. */
  private static final String[] IGNORED = {
    "AUTO_INCREMENT",
    "AUTOEXTEND_SIZE",
    "CONNECTION",
    "INSERT_METHOD",
    "PASSWORD",
    "SECONDARY_ENGINE",
    "STORAGE",
    "TABLESPACE"
  };

  /** Those of MariaDB's, which it prints as quoted names. */
  private static final String[] MARIADB_IGNORED = {
    "ENCRYPTED", "ENCRYPTION_KEY_ID", "PAGE_COMPRESSED", "PAGE_COMPRESSION_LEVEL"
  };

  /** Settings whose 0 is a choice, and not the default. */
  private static final Set<String> SWITCHES =
      Set.of("PACK_KEYS", "STATS_PERSISTENT", "STATS_AUTO_RECALC");

  private final Session session;
  private final CollationClauses collation;
  private final Map<String, String> settings = new HashMap<>();
  private @Nullable String engine;
  private @Nullable String comment;
  private @Nullable String partitioning;
  private boolean versioned;

  OptionClauses(Session session) {
    this.session = session;
    this.collation = new CollationClauses(session);
  }

  /** Reads an option, if one is next. */
  boolean accept(Tokens in) {
    boolean prefixed = in.accept("DEFAULT");
    if (collation.accept(in)) {
      return true;
    }
    if (prefixed) {
      throw in.error("a table option");
    }
    if (in.accept("ENGINE")) {
      engine = value(in);
    } else if (in.accept("COMMENT")) {
      in.accept("=");
      comment = comment(in);
    } else if (TableOptions.SETTINGS.contains(in.peek().keyword())) {
      settings.put(in.next().keyword(), value(in));
    } else if (in.accept("UNION")) {
      in.accept("=");
      in.parenthesizedText();
    } else if (in.acceptAny(IGNORED)
        || in.accept("DATA", "DIRECTORY")
        || in.accept("INDEX", "DIRECTORY")) {
      value(in);
    } else if (session.mariaDb() && (in.at(Token.Kind.QUOTED_NAME) || in.atAny(MARIADB_IGNORED))) {
      return acceptSetting(in);
    } else {
      return acceptEngineAttribute(in);
    }
    return true;
  }

  /** Reads PARTITION BY, which ends the statement and does not change what the rows are. */
  boolean acceptPartitioning(Tokens in) {
    if (in.accept("REMOVE", "PARTITIONING")) {
      partitioning = "";
      return true;
    }
    if (!in.at("PARTITION", "BY")) {
      return false;
    }
    Token first = in.peek();
    while (!in.atEnd() && !in.atAny(";", "SELECT", "TABLE", "AS", "WITH", "ROW")) {
      in.next();
    }
    partitioning = in.textFrom(first);
    return true;
  }

  /** Reads {@code name = value}, if that is next. */
  static boolean acceptSetting(Tokens in) {
    boolean found = in.peek(1).is("=");
    if (found) {
      in.next();
      value(in);
    }
    return found;
  }

  static boolean acceptEngineAttribute(Tokens in) {
    boolean found = in.acceptAny("ENGINE_ATTRIBUTE", "SECONDARY_ENGINE_ATTRIBUTE");
    if (found) {
      value(in);
    }
    return found;
  }

  /** The dictionary holds comments in utf8mb3. */
  static String comment(Tokens in) {
    return CharacterSet.UTF8MB3.convert(in.string());
  }

  private static String value(Tokens in) {
    in.accept("=");
    Token value = in.next();
    return value.keyword().isEmpty() ? value.text() : value.keyword();
  }

  /** Reads MariaDB's WITH SYSTEM VERSIONING. */
  boolean acceptVersioning(Tokens in) {
    boolean found = in.accept("WITH", "SYSTEM", "VERSIONING");
    versioned |= found;
    return found;
  }

  boolean isVersioned() {
    return versioned;
  }

  boolean namesEngine() {
    return engine != null;
  }

  /** The options of a table that had the given ones. */
  TableOptions applyTo(TableOptions old) {
    Map<String, String> merged = new HashMap<>(old.settings());
    merged.putAll(settings);
    merged.entrySet().removeIf(setting -> isDefault(setting.getKey(), setting.getValue()));
    return new TableOptions(
        engine == null ? old.engine() : engineNamed(engine),
        collation.resolve(old.collation()),
        requireNonNullElse(comment, old.comment()),
        merged,
        requireNonNullElse(partitioning, old.partitioning()));
  }

  /** The options of a new table. The session's default engine is not logged. */
  TableOptions create(Collation databaseCollation) {
    String defaultEngine = session.server().variable("default_storage_engine");
    return applyTo(new TableOptions(defaultEngine, databaseCollation, "", Map.of(), ""));
  }

  private String engineNamed(String name) {
    String known = ENGINES.get(name.toUpperCase(Locale.ROOT));
    if (known == null && !session.fromDictionary()) {
      throw new NotUnderstood("an unknown storage engine");
    }
    return requireNonNullElse(known, name);
  }

  private static boolean isDefault(String setting, String value) {
    return value.equals("DEFAULT")
        || value.isEmpty()
        || (value.equals("0") && !SWITCHES.contains(setting))
        || (setting.equals("ENCRYPTION") && value.equalsIgnoreCase("N"));
  }
}
