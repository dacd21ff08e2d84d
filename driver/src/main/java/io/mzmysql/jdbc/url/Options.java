package io.mzmysql.jdbc.url;

import io.mzmysql.replication.settings.NamePattern;
import io.mzmysql.replication.settings.SslMode;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every option that has an effect, in the order of the manual. */
public final class Options {
  private static final List<Option<?>> DECLARED = new ArrayList<>();
  private static final Syntax<Path> PATH =
      Syntax.of("a path", text -> Path.of(Syntax.TEXT.parser().apply(text)));
  private static final Syntax<List<NamePattern>> TABLES =
      Syntax.of("a comma list of table or db.table", text -> NamePattern.parseList(text, 2));
  private static final Syntax<List<NamePattern>> COLUMNS =
      Syntax.of(
          "a comma list of table.column or db.table.column",
          text -> NamePattern.parseList(text, 3));
  private static final Syntax<SslMode> SSL_MODES =
      Syntax.oneOf(
          SslMode.class,
          Map.of(
              "disable",
              SslMode.DISABLED,
              "trust",
              SslMode.REQUIRED,
              "verifyfull",
              SslMode.VERIFY_IDENTITY));
  private static final Syntax<Optional<Duration>> RETENTION =
      Syntax.of(
          "forever, or " + Syntax.DURATION.expected(),
          text ->
              Syntax.fold(text).equals("forever")
                  ? Optional.empty()
                  : Optional.of(Syntax.duration(text)));
  private static final Syntax<Optional<ZoneId>> ZONE =
      Syntax.of(
          "LOCAL, SERVER or a time zone such as UTC, Europe/Berlin or %2B02:00",
          text ->
              switch (Syntax.fold(text)) {
                case "server" -> Optional.empty();
                case "local" -> Optional.of(ZoneId.systemDefault());
                default -> Optional.of(Syntax.zone(text));
              });
  private static final Syntax<Charset> ENCODING =
      Syntax.of("a character set such as UTF-8", Syntax::charset);
  private static final Syntax<String> STORE_URL =
      Syntax.of("the URL of a local file, such as file:/etc/ca.jks", Syntax::localUrl);

  static final Option<String> USER = add("user", Syntax.VERBATIM, null, "The MySQL account");
  static final Option<String> PASSWORD =
      add("password password1", Syntax.VERBATIM, "", "Its password");

  static final Option<List<String>> DATABASES =
      add("databases", Syntax.LIST, "", "Databases to mirror besides the URL's");
  static final Option<List<NamePattern>> INCLUDE_TABLES =
      add(
          "includeTables",
          TABLES,
          "",
          "Mirror only these: a comma list of `table` or `db.table`, with `*` for any characters");
  static final Option<List<NamePattern>> EXCLUDE_TABLES =
      add("excludeTables", TABLES, "", "Tables to leave out, written the same way");
  static final Option<List<NamePattern>> EXCLUDE_COLUMNS =
      add(
          "excludeColumns",
          COLUMNS,
          "",
          "Columns that are never stored: `table.column` or `db.table.column`, with `*`. Key columns are refused");
  static final Option<List<NamePattern>> TEXT_COLUMNS =
      add(
          "textColumns",
          COLUMNS,
          "",
          "Columns served as MySQL's text for them, written the same way");
  static final Option<Boolean> SKIP_UNSUPPORTED_TABLES =
      flag(
          "skipUnsupportedTables",
          false,
          "Leave out a table that cannot be mirrored, where it would be listed as failed");
  static final Option<String> SOURCE_NAME =
      add("sourceName", Syntax.TEXT, "mz_source", "The source's name in the system tables");

  static final Option<Path> DATA_DIR =
      add(
          "dataDir",
          PATH,
          null,
          "Keeps the mirror across restarts. Without it: an owner-only temporary folder, removed on stop");
  static final Option<Long> MEMORY_LIMIT =
      add(
          "memoryLimit",
          Syntax.SIZE,
          null,
          "One budget for write buffers and caches, such as `512MB`. Mirrors without it share a quarter of the heap");
  static final Option<Optional<Duration>> RETAIN_HISTORY =
      add(
          "retainHistory",
          RETENTION,
          "10m",
          "How long superseded row versions stay readable; `forever` keeps all");
  static final Option<Boolean> ORDER_BY_ONLY_PRIMARY_KEY =
      flag("orderByOnlyPrimaryKey", false, "Keep only the secondary indexes that cascades need");
  static final Option<Integer> MAX_FLUSH_DATA_TIME =
      add(
          "maxFlushDataTime",
          Syntax.integer(0),
          "1000",
          "Most milliseconds between two durable commits. Changes are visible before that");
  static final Option<Integer> MAX_ROWS_IN_BUFFER =
      add(
          "maxRowsInBuffer",
          Syntax.integer(1),
          null,
          "Flush when one table's buffer holds this many rows");
  static final Option<Long> MAX_BYTES_IN_BUFFER =
      add("maxBytesInBuffer", Syntax.SIZE, null, "Flush when one table's buffer has this size");
  static final Option<Integer> MAX_ROWS_IN_BUFFERS =
      add(
          "maxRowsInBuffers",
          Syntax.integer(1),
          null,
          "Flush when all buffers together hold this many rows");
  static final Option<Long> MAX_BYTES_IN_BUFFERS =
      add(
          "maxBytesInBuffers",
          Syntax.SIZE,
          null,
          "Flush when all buffers together have this size. Without it: a share of `memoryLimit`");
  static final Option<Integer> COPY_RATE =
      add(
          "rateLimiterRowCountPerSecond",
          Syntax.integer(1),
          null,
          "Caps the load that copying, polling and `mz_verify` put on MySQL");
  static final Option<Duration> LINGER =
      add("linger", Syntax.DURATION, "30s", "How long the replicator outlives its last connection");

  static final Option<Consistency> CONSISTENCY =
      add(
          "consistency",
          Syntax.oneOf(Consistency.class, Map.of()),
          "eventual",
          "`strong`: each statement first waits for all that MySQL has committed");
  static final Option<Duration> WAIT_TIMEOUT =
      add(
          "waitTimeout",
          Syntax.DURATION,
          "10m",
          "Longest wait for a copy or a catch-up. A query timeout and `cancel` end a wait too");
  static final Option<Boolean> ALLOWS_QUERY_WHEN_LOST =
      flag(
          "allowsQueryWhenMysqlLost",
          false,
          "Serve the last state while MySQL is lost, with an `SQLWarning` that gives its age");
  static final Option<Boolean> OFFLINE =
      flag("offline", false, "Never contact MySQL, and serve the state that `dataDir` holds");
  static final Option<Integer> RETRY_INTERVAL =
      add(
          "maxWaitTimeWhenMysqlUnavailable",
          Syntax.integer(Integer.MIN_VALUE),
          "1000",
          "Milliseconds between attempts to reach MySQL; negative: no retry");
  static final Option<Boolean> QUERY_WITH_FINAL =
      flag("queryWithFinal", true, "`false`: FINAL only where the query says `FINAL`");
  public static final Option<Boolean> PASSTHROUGH =
      flag("passthrough", false, "Send writes, and what the mirror cannot answer, to MySQL");
  static final Option<Capture> CAPTURE =
      add(
          "capture",
          Syntax.oneOf(Capture.class, Map.of()),
          "binlog",
          "`poll`: find changes [with SELECT alone](polling.md), where the binlog cannot be read");
  static final Option<Duration> POLL_INTERVAL =
      add(
          "pollInterval",
          Syntax.DURATION,
          "2s",
          "With `capture=poll`: the pause between two polls");

  static final Option<SslMode> SSL_MODE =
      add(
          "sslMode",
          SSL_MODES,
          null,
          "`DISABLED`, `PREFERRED`, `REQUIRED`, `VERIFY_CA` or `VERIFY_IDENTITY`. Without it: `REQUIRED`, or `VERIFY_IDENTITY` when `sslCa` is given");
  static final Option<Path> SSL_CA =
      add("sslCa", PATH, null, "PEM file of the certificates to trust");
  static final Option<Path> SSL_CERT =
      add("sslCert", PATH, null, "PEM file of the client's certificate");
  static final Option<Path> SSL_KEY =
      add("sslKey", PATH, null, "PEM file of the client's private key");
  static final Option<Boolean> USE_SSL =
      flag("useSSL ssl", true, "Without `sslMode`, `false` means `DISABLED`");
  static final Option<Boolean> REQUIRE_SSL =
      flag("requireSSL", true, "Without `sslMode`, `false` means `PREFERRED`");
  static final Option<Boolean> VERIFY_SERVER_CERTIFICATE =
      flag("verifyServerCertificate", false, "Without `sslMode`, `true` means `VERIFY_CA`");

  static final Option<Integer> CONNECT_TIMEOUT =
      add("connectTimeout", Syntax.integer(0), null, "Most milliseconds to connect and log in");

  /** Connector/J's options that the upstream connections take under the same names. */
  static final List<Option<?>> FOR_UPSTREAM =
      List.of(
          add(
              "trustCertificateKeyStoreUrl",
              STORE_URL,
              null,
              "Key store of the certificates to trust"),
          add("trustCertificateKeyStoreType", Syntax.TEXT, "JKS", "Its type"),
          add("trustCertificateKeyStorePassword", Syntax.VERBATIM, "", "Its password"),
          flag(
              "fallbackToSystemTrustStore",
              true,
              "Trust the JVM's certificates when no others are given"),
          add(
              "clientCertificateKeyStoreUrl",
              STORE_URL,
              null,
              "Key store of the client's certificate and key"),
          add("clientCertificateKeyStoreType", Syntax.TEXT, "JKS", "Its type"),
          add("clientCertificateKeyStorePassword", Syntax.VERBATIM, "", "Its password"),
          flag(
              "fallbackToSystemKeyStore",
              true,
              "Use the JVM's key store when no client key is given"),
          add("tlsVersions enabledTLSProtocols", Syntax.TEXT, null, "TLS versions to allow"),
          add(
              "tlsCiphersuites enabledSSLCipherSuites",
              Syntax.TEXT,
              null,
              "Cipher suites to allow"),
          flag(
              "allowPublicKeyRetrieval",
              false,
              "Without TLS, let the login fetch the server's RSA key"),
          add("disabledAuthenticationPlugins", Syntax.TEXT, null, "Login methods never to use"),
          add("localSocketAddress", Syntax.TEXT, null, "The local address to connect from"),
          CONNECT_TIMEOUT,
          add(
              "socketTimeout",
              Syntax.integer(0),
              null,
              "Most milliseconds to wait for an answer from MySQL"));

  public static final Option<Optional<ZoneId>> CONNECTION_TIME_ZONE =
      add(
          "connectionTimeZone serverTimezone",
          ZONE,
          "LOCAL",
          "The zone in which `Timestamp` values are read and sent: `LOCAL`, `SERVER` or a zone id");
  public static final Option<Boolean> FORCE_CONNECTION_TIME_ZONE =
      flag(
          "forceConnectionTimeZoneToSession",
          false,
          "Make that zone the session's `time_zone` too");
  public static final Option<Boolean> PRESERVE_INSTANTS =
      flag("preserveInstants", true, "`false`: read and send `Timestamp` values in the JVM's zone");
  public static final Option<ZeroDates> ZERO_DATES =
      add(
          "zeroDateTimeBehavior",
          Syntax.oneOf(ZeroDates.class, Map.of()),
          "EXCEPTION",
          "What a date getter does with `0000-00-00`: also `CONVERT_TO_NULL`, or `ROUND` for `0001-01-01`");
  public static final Option<Boolean> TINYINT1_IS_BIT =
      flag("tinyInt1isBit", true, "Report `TINYINT(1)` as `BIT` and read it as `Boolean`");
  public static final Option<Boolean> BIT_IS_BOOLEAN =
      flag("transformedBitIsBoolean", false, "Report it as `BOOLEAN` instead");
  public static final Option<Boolean> YEAR_IS_DATE =
      flag("yearIsDateType", true, "Read `YEAR` as `java.sql.Date`; `false`: as `Short`");
  public static final Option<Boolean> DATETIME_IS_TIMESTAMP =
      flag(
          "treatMysqlDatetimeAsTimestamp",
          false,
          "Read `DATETIME` as `Timestamp`, not `LocalDateTime`");
  public static final Option<Boolean> SEND_FRACTIONS =
      flag("sendFractionalSeconds", true, "Keep fractions of a second in parameters");
  public static final Option<Boolean> SEND_TIME_FRACTIONS =
      flag("sendFractionalSecondsForTime", true, "Keep them in `java.sql.Time` parameters");
  public static final Option<Boolean> SERVER_PREPARED =
      flag(
          "useServerPrepStmts",
          false,
          "Prepared statements give every digit of a `FLOAT`, not MySQL's text of six");
  public static final Option<Boolean> CHECK_RANGES =
      flag("jdbcCompliantTruncation", true, "A number that does not fit its getter is an error");
  public static final Option<Boolean> EMPTY_IS_ZERO =
      flag("emptyStringsConvertToZero", true, "Number getters read an empty string as 0");
  public static final Option<Boolean> PAD_CHARS =
      flag("padCharsWithSpace", false, "`getString` pads `CHAR` values to their length");
  public static final Option<Boolean> BLOBS_ARE_STRINGS =
      flag("blobsAreStrings", false, "Report and read BLOBs as text");
  public static final Option<Boolean> FUNCTIONS_GIVE_STRINGS =
      flag(
          "functionsNeverReturnBlobs",
          false,
          "Report and read binary results of functions as text");
  public static final Option<Boolean> OLD_ALIASES =
      flag(
          "useOldAliasMetadataBehavior",
          false,
          "`getColumnName` and `getTableName` give the alias");
  public static final Option<Boolean> FIND_BY_NAME =
      flag("useColumnNamesInFindColumn", false, "Getters find a column by its original name too");
  public static final Option<Boolean> NULL_DATABASE_IS_CURRENT =
      flag(
          "nullDatabaseMeansCurrent nullCatalogMeansCurrent",
          false,
          "A null catalog in `DatabaseMetaData` calls means the current database");
  public static final Option<Boolean> ALWAYS_SCROLL =
      flag(
          "scrollTolerantForwardOnly",
          false,
          "Let forward-only results scroll; the rows read are then kept in memory");
  public static final Option<Boolean> MULTI_QUERIES =
      flag("allowMultiQueries", false, "Let one string hold several statements");
  public static final Option<Boolean> ESCAPE_PROCESSING =
      flag("enableEscapeProcessing", true, "Translate JDBC escapes such as `{d '2024-01-31'}`");
  public static final Option<Integer> MAX_ROWS =
      add(
          "maxRows",
          Syntax.integer(-1),
          "-1",
          "The first `maxRows` of each statement; -1: no limit");
  public static final Option<String> SESSION_VARIABLES =
      add(
          "sessionVariables",
          Syntax.VERBATIM,
          "",
          "Assignments that each connection starts with, as after `SET`");
  public static final Option<Charset> CHARACTER_ENCODING =
      add(
          "characterEncoding charset encoding",
          ENCODING,
          "UTF-8",
          "The connection's character set, which string literals take");
  public static final Option<Optional<Charset>> RESULTS_ENCODING =
      add(
          "characterSetResults",
          Syntax.of(
              "a character set such as UTF-8, or null",
              text ->
                  Syntax.fold(text).matches("null|")
                      ? Optional.empty()
                      : Optional.of(Syntax.charset(text))),
          "null",
          "Convert text to this character set by MySQL's tables; `null` decodes each column's own bytes with the JDK's");
  public static final Option<String> CONNECTION_COLLATION =
      add("connectionCollation collation", Syntax.TEXT, null, "The connection's collation");

  static final List<Option<?>> ALL = List.copyOf(DECLARED);

  /** Those from {@code connectionTimeZone} on, which are all Connector/J's, about the session. */
  static final List<Option<?>> FOR_SESSION =
      ALL.subList(ALL.indexOf(CONNECTION_TIME_ZONE), ALL.size());

  private Options() {}

  enum Consistency {
    EVENTUAL,
    STRONG
  }

  enum Capture {
    BINLOG,
    POLL
  }

  /** What a date getter does with the zero date. */
  public enum ZeroDates {
    EXCEPTION,
    CONVERT_TO_NULL,
    ROUND
  }

  private static Option<Boolean> flag(String names, boolean fallback, String help) {
    return add(names, Syntax.FLAG, Boolean.toString(fallback), help);
  }

  private static <T> Option<T> add(
      String names, Syntax<T> syntax, @Nullable String fallback, String help) {
    var option = new Option<>(List.of(names.split(" ")), syntax, fallback, help);
    DECLARED.add(option);
    return option;
  }
}
