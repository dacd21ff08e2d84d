package io.mzmysql.replication.schema.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings that give a statement its meaning.
 *
 * @param database the current one, or empty
 * @param zoneName null if the statement did not use the time zone
 * @param exactText false if the statement held bytes that are no text in its character set
 */
record Session(
    ServerFacts server,
    String database,
    SqlMode mode,
    CharacterSet client,
    Collation connection,
    Collation serverCollation,
    List<Collation> defaultCollations,
    @Nullable String zoneName,
    long startMicros,
    boolean explicitTimestampDefaults,
    boolean foreignKeyChecks,
    boolean exactText,
    Origin origin) {

  /** Who wrote the text. */
  enum Origin {
    USER,
    /** It was logged in the form of SHOW CREATE TABLE: by MySQL, or from a dump. */
    PRINTED,
    DICTIONARY
  }

  private static final Collation UTF8MB4 = Collation.UTF8MB4_0900_AI_CI;

  /** How CREATE TABLE ... SELECT, and a table with a generated key, are logged. */
  private static final Pattern PRINTED =
      Pattern.compile("CREATE TABLE (IF NOT EXISTS )?[^\n]* \\(\n  [`\"]");

  static Session of(QueryEvent event, ServerFacts server) {
    CharacterSet client = Collation.byId(event.clientCollation()).orElse(UTF8MB4).characterSet();
    String text = client.decode(event.text());
    boolean printed = PRINTED.matcher(text).lookingAt();
    // MySQL prints in UTF-8 whatever the client's character set, and a dump looks just the same.
    boolean ambiguous = printed && !text.equals(new String(event.text(), UTF_8));
    return new Session(
        server,
        event.database(),
        new SqlMode(event.sqlMode(), server.isMariaDb()),
        client,
        Collation.byId(event.connectionCollation()).orElse(UTF8MB4),
        Collation.byId(event.serverCollation()).orElse(UTF8MB4),
        event.defaultCollations().stream().flatMap(id -> Collation.byId(id).stream()).toList(),
        event.timeZone(),
        event.startMicros(),
        !Boolean.FALSE.equals(event.explicitDefaultsForTimestamp()),
        event.foreignKeyChecks(),
        client.isWellFormed(event.text()) && !ambiguous,
        printed ? Origin.PRINTED : Origin.USER);
  }

  /** That of our own connections, which are in UTC with no sql_mode. */
  static Session ofDictionary(String database, ServerFacts server) {
    return new Session(
        server,
        database,
        new SqlMode(0, server.isMariaDb()),
        CharacterSet.UTF8MB4,
        UTF8MB4,
        UTF8MB4,
        server.isMariaDb() ? List.of() : List.of(UTF8MB4),
        "+00:00",
        0,
        true,
        true,
        true,
        Origin.DICTIONARY);
  }

  /** The zone, if it is known well enough to compute a value with. */
  @Nullable ZoneId zone() {
    ZoneId zone = recognizedZone();
    return "SYSTEM".equals(zoneName) && !(zone instanceof ZoneOffset) ? null : zone;
  }

  /** As {@link #zone}, or the one whose offsets the server's own zone was seen to have. */
  @Nullable ZoneId recognizedZone() {
    if (zoneName == null) {
      return null;
    }
    try {
      return zoneName.equals("SYSTEM") ? server.systemZone() : ZoneId.of(zoneName);
    } catch (DateTimeException unknownToJava) {
      return null;
    }
  }

  /** Whether the text may have lost what SHOW CREATE TABLE loses. */
  boolean printed() {
    return origin != Origin.USER;
  }

  boolean fromDictionary() {
    return origin == Origin.DICTIONARY;
  }

  boolean mariaDb() {
    return mode.mariaDb();
  }

  Tokens tokens(String sql) {
    // In the binlog, MySQL has already defused the versioned comments that it did not run.
    return new Tokens(sql, mode, Tokens.ANY_VERSION);
  }

  NameCase nameCase() {
    return NameCase.of(server.lowerCaseTableNames());
  }

  TableName tableName(Tokens in) {
    return tableName(in, database);
  }

  TableName tableName(Tokens in, String defaultDatabase) {
    String first = Names.read(in);
    return in.accept(".")
        ? nameCase().table(first, Names.read(in))
        : nameCase().table(defaultDatabase, first);
  }

  Collation defaultCollation(CharacterSet characterSet) {
    return defaultCollations.stream()
        .filter(collation -> collation.characterSet() == characterSet)
        .findFirst()
        .orElseGet(() -> server.builtInCollation(characterSet));
  }

  void requireExactText() {
    if (!exactText) {
      throw new NotUnderstood("bytes outside the client's character set");
    }
    if (mode.foreignGrammar().isPresent()) {
      throw new NotUnderstood("the sql_mode " + mode.foreignGrammar().get());
    }
  }
}
