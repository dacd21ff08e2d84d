package io.mzmysql.jdbc.url;

import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.settings.MirrorSettings.BufferLimit;
import io.mzmysql.replication.settings.NamePattern;
import io.mzmysql.replication.settings.ReadSettings;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.settings.SslMode;
import io.mzmysql.replication.settings.TlsSettings;
import io.mzmysql.replication.settings.UpstreamSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the definition of a source from a server, a database and options. */
public final class SourceOptions {
  private static final long MAX_PEM_BYTES = 16 << 20;

  private final List<Endpoint> hosts;
  private final Selection chosen;
  private final OptionValues values;
  private final Map<Option<?>, String> pems;

  /**
   * Takes the parts of a URL, or of a declaration.
   *
   * @param chosen what is mirrored besides what the options name
   * @param pems PEM text that stands in for the file of an option
   */
  SourceOptions(
      List<Endpoint> hosts, Selection chosen, OptionValues values, Map<Option<?>, String> pems) {
    this.hosts = hosts;
    this.chosen = chosen;
    this.values = values;
    this.pems = pems;
  }

  /** The source of a URL. */
  public static SourceSettings settings(MzUrl url, OptionValues values) throws SQLException {
    Selection database = url.database() == null ? Selection.of() : Selection.of(url.database());
    return new SourceOptions(url.hosts(), database, values, Map.of())
        .source(values.get(Options.SOURCE_NAME), dataDir(values));
  }

  static @Nullable Path dataDir(OptionValues values) throws SQLException {
    Path dataDir = values.find(Options.DATA_DIR);
    return dataDir == null ? null : dataDir.toAbsolutePath().normalize();
  }

  static ReadSettings read(OptionValues values) throws SQLException {
    return new ReadSettings(
        values.get(Options.CONSISTENCY) == Options.Consistency.STRONG,
        values.get(Options.WAIT_TIMEOUT),
        values.get(Options.ALLOWS_QUERY_WHEN_LOST) || values.get(Options.OFFLINE),
        values.get(Options.QUERY_WITH_FINAL));
  }

  SourceSettings source(String name, @Nullable Path dataDir) throws SQLException {
    return new SourceSettings(
        name,
        upstream(),
        mirror(),
        read(values),
        dataDir,
        Duration.ofMillis(values.get(Options.OFFLINE) ? -1 : values.get(Options.RETRY_INTERVAL)),
        values.get(Options.LINGER));
  }

  private UpstreamSettings upstream() throws SQLException {
    String user = values.find(Options.USER);
    if (user == null || user.isEmpty()) {
      throw UrlErrors.invalid(
          "No user is given. Name the MySQL account in the URL or as the property user.");
    }
    Map<String, String> passed = new HashMap<>();
    for (Option<?> option : Options.FOR_UPSTREAM) {
      if (values.isGiven(option)) {
        passed.put(option.name(), values.get(option).toString());
      }
    }
    if (values.get(Options.OFFLINE)) {
      passed.put(UpstreamSettings.OFFLINE, "true");
    }
    String key = pem(Options.SSL_KEY);
    var tls =
        new TlsSettings(
            sslMode(),
            pem(Options.SSL_CA),
            pem(Options.SSL_CERT),
            key == null ? null : new Secret(key));
    return new UpstreamSettings(hosts, user, new Secret(values.get(Options.PASSWORD)), tls, passed);
  }

  private SslMode sslMode() throws SQLException {
    SslMode named = values.find(Options.SSL_MODE);
    if (named != null) {
      return named;
    }
    if (!values.get(Options.USE_SSL)) {
      return SslMode.DISABLED;
    }
    if (values.get(Options.VERIFY_SERVER_CERTIFICATE)) {
      return SslMode.VERIFY_CA;
    }
    if (values.isGiven(Options.SSL_CA) || pems.containsKey(Options.SSL_CA)) {
      return SslMode.VERIFY_IDENTITY;
    }
    return values.get(Options.REQUIRE_SSL) ? SslMode.REQUIRED : SslMode.PREFERRED;
  }

  private @Nullable String pem(Option<Path> option) throws SQLException {
    Path file = values.find(option);
    if (file == null || pems.containsKey(option)) {
      return pems.get(option);
    }
    String problem =
        "Option %s must name a readable PEM file of at most 16 MB.".formatted(option.name());
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > MAX_PEM_BYTES) {
        throw UrlErrors.invalid(problem);
      }
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw UrlErrors.invalid(problem);
    }
  }

  private MirrorSettings mirror() throws SQLException {
    return new MirrorSettings(
        selection(),
        values.find(Options.MEMORY_LIMIT),
        Duration.ofMillis(values.get(Options.MAX_FLUSH_DATA_TIME)),
        new BufferLimit(
            count(Options.MAX_ROWS_IN_BUFFER), values.find(Options.MAX_BYTES_IN_BUFFER)),
        new BufferLimit(
            count(Options.MAX_ROWS_IN_BUFFERS), values.find(Options.MAX_BYTES_IN_BUFFERS)),
        count(Options.COPY_RATE),
        values.get(Options.ORDER_BY_ONLY_PRIMARY_KEY),
        values.get(Options.SKIP_UNSUPPORTED_TABLES),
        values.get(Options.RETAIN_HISTORY).orElse(null),
        values.get(Options.CAPTURE) == Options.Capture.POLL
            ? values.get(Options.POLL_INTERVAL)
            : null);
  }

  private Selection selection() throws SQLException {
    Set<String> databases = new HashSet<>(values.get(Options.DATABASES));
    databases.addAll(chosen.databases());
    return new Selection(
        databases,
        patterns(Options.INCLUDE_TABLES, chosen.includeTables()),
        patterns(Options.EXCLUDE_TABLES, chosen.excludeTables()),
        patterns(Options.EXCLUDE_COLUMNS, chosen.excludeColumns()),
        patterns(Options.TEXT_COLUMNS, chosen.textColumns()));
  }

  private List<NamePattern> patterns(Option<List<NamePattern>> option, List<NamePattern> more)
      throws SQLException {
    return Stream.concat(values.get(option).stream(), more.stream()).toList();
  }

  private @Nullable Long count(Option<Integer> option) throws SQLException {
    Integer count = values.find(option);
    return count == null ? null : Long.valueOf(count);
  }
}
