package io.mzmysql.jdbc.connection;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.mount.SessionSources;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.jdbc.session.Variables;
import io.mzmysql.jdbc.url.MzUrl;
import io.mzmysql.jdbc.url.OptionValues;
import io.mzmysql.jdbc.url.Options;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Opens a connection, and sets its session up as Connector/J would. */
final class Opening {
  /** MySQL's names for Java's character sets, where the two differ by more than hyphens. */
  private static final Map<String, String> CHARACTER_SETS =
      Map.of(
          "UTF-8",
          "utf8mb4",
          "ISO-8859-1",
          "latin1",
          "windows-1252",
          "latin1",
          "ISO-8859-2",
          "latin2",
          "US-ASCII",
          "ascii",
          "windows-1250",
          "cp1250",
          "windows-1251",
          "cp1251",
          "Shift_JIS",
          "sjis",
          "windows-31j",
          "cp932",
          "EUC-JP",
          "ujis");

  private Opening() {}

  static MirrorConnection open(String text, Properties properties, int loginTimeoutSeconds)
      throws SQLException {
    MzUrl url = MzUrl.parse(text);
    OptionValues options = OptionValues.of(url, properties).withLoginTimeout(loginTimeoutSeconds);
    SessionSources sources = SessionSources.open(url, options);
    MirrorConnection connection;
    try {
      connection = new MirrorConnection(new Session(sources, url, options));
    } catch (SQLException | RuntimeException e) {
      sources.close();
      throw JdbcErrors.checked(e);
    }
    try {
      connection.perform((session, request) -> setUp(connection, options));
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private static void setUp(MirrorConnection connection, OptionValues options) throws SQLException {
    Session session = connection.session();
    setNames(session.variables(), options);
    String assignments = options.get(Options.SESSION_VARIABLES);
    if (!assignments.isBlank()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET " + commaSeparated(assignments, session.tokens(assignments)));
      }
    }
    Optional<ZoneId> zone = options.get(Options.CONNECTION_TIME_ZONE);
    if (zone.isPresent() && options.get(Options.FORCE_CONNECTION_TIME_ZONE)) {
      session.variables().forceZone(zone.get());
    }
    if (options.get(Options.CHECK_RANGES)) {
      String mode = session.variables().value("sql_mode");
      session
          .variables()
          .check("sql_mode", mode + (mode.isEmpty() ? "" : ",") + "STRICT_TRANS_TABLES")
          .run();
    }
    session.fixTypeMapping();
  }

  private static void setNames(Variables variables, OptionValues options) throws SQLException {
    String collation = options.find(Options.CONNECTION_COLLATION);
    String characterSet =
        collation == null
            ? characterSet(options.get(Options.CHARACTER_ENCODING))
            : Collation.named(collation)
                .map(Collation::characterSet)
                .orElse(CharacterSet.UTF8MB4)
                .sqlName();
    variables.checkNames(characterSet, collation).run();
    variables.check("character_set_results", null).run();
  }

  private static String characterSet(Charset encoding) {
    return CHARACTER_SETS.getOrDefault(encoding.name(), encoding.name().replace("-", ""));
  }

  /** Connector/J lets semicolons separate the assignments too. */
  private static String commaSeparated(String assignments, Tokens tokens) {
    var text = new StringBuilder(assignments);
    while (!tokens.atEnd()) {
      Token token = tokens.next();
      if (token.is(";") && !tokens.atEnd()) {
        text.setCharAt(token.start(), ',');
      }
    }
    return text.toString();
  }
}
