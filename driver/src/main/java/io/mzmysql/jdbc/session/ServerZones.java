package io.mzmysql.jdbc.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Zones;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Time zones as the server has them, whose tables may lack zones and differ from Java's. */
final class ServerZones {
  static final String SYSTEM = "SYSTEM";

  /** What the sessions of one mirror have learned, by server and lower-case name. */
  private static final class Learned {
    /** MySQL, too, keeps a zone once it has read it. */
    final Map<String, ZoneRules> found = new ConcurrentHashMap<>();

    /** Someone may load the tables at any time. */
    final Cache<String, Boolean> missing =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(1_000)
            .expireAfterWrite(Duration.ofSeconds(5))
            .build();

    boolean note(String key, Optional<ZoneRules> rules) {
      rules.ifPresentOrElse(each -> found.put(key, each), () -> missing.put(key, true));
      return rules.isPresent();
    }
  }

  private final ServerFacts facts;
  private final ServerLine line;

  /** Null if the session has no server, and Java's zones serve. */
  private final @Nullable Source source;

  ServerZones(ServerFacts facts, ServerLine line, @Nullable Source source) {
    this.facts = facts;
    this.line = line;
    this.source = source;
  }

  /** The zone of an offset or a name; null if the server has none. */
  @Nullable ZoneRules named(String name) {
    boolean offset = name.startsWith("+") || name.startsWith("-");
    boolean fixed = name.equalsIgnoreCase(SYSTEM) && facts.systemZone() instanceof ZoneOffset;
    if (source == null || offset || fixed) {
      ZoneId zone = inJava(name);
      return zone == null ? null : zone.equals(ZoneOffset.UTC) ? Zones.UTC : zone.getRules();
    }
    Learned learned = source.shared(Learned.class, Learned::new);
    String key = facts.serverUuid() + " " + name.toLowerCase(Locale.ROOT);
    ZoneRules known = learned.found.get(key);
    if (known != null || learned.missing.getIfPresent(key) != null) {
      return known;
    }
    Boolean answered =
        line.ask(connection -> learned.note(key, new ZoneSurvey(connection, name).rules()));
    SavedZones saved = new SavedZones(source.notes());
    if (answered == null) {
      return saved
          .find(key)
          .orElseThrow(() -> ServerLine.unreachable("the time zone " + Quote.shown(name)));
    }
    ZoneRules read = learned.found.get(key);
    if (read != null) {
      saved.put(key, read);
    }
    return read;
  }

  /**
   * The zone of a session. If MySQL cannot tell its rules now, the session still opens, and only
   * what needs them fails.
   */
  Supplier<ZoneRules> ofSession(String name) {
    try {
      ZoneRules rules = namedOrInJava(name);
      return () -> rules;
    } catch (SqlError notYet) {
      return () -> namedOrInJava(name);
    }
  }

  /** The URL can force a zone on the session that the server lacks. */
  private ZoneRules namedOrInJava(String name) {
    ZoneRules rules = named(name);
    return rules != null ? rules : id(name).getRules();
  }

  /** Java's zone of the same name. */
  ZoneId id(String name) {
    ZoneId zone = inJava(name);
    if (zone == null) {
      throw SqlError.unsupported("the time zone '%s', which Java does not know".formatted(name));
    }
    return zone;
  }

  private @Nullable ZoneId inJava(String name) {
    return name.equalsIgnoreCase(SYSTEM) ? facts.systemZone() : Zones.parse(name);
  }
}
