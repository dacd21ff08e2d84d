package io.mzmysql.jdbc.url;

import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.ReadSettings;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.settings.SourceSettings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a URL means for the sources that are declared in SQL, and what their own options mean. */
public record DeclaredOptions(MzUrl url, OptionValues values) {
  // The options that a declaration has in addition to a URL's, or needs by name.
  public static final String HOST = "host";
  public static final String PORT = "port";
  public static final String USER = "user";
  public static final String PASSWORD = "password";

  /** Put after the name of an option for a PEM file, it names one for that file's text. */
  public static final String PEM = " text";

  private static final List<Option<?>> PEM_FILES =
      List.of(Options.SSL_CA, Options.SSL_CERT, Options.SSL_KEY);

  /** They say what one source mirrors. */
  private static final List<Option<?>> SELECTING =
      List.of(
          Options.INCLUDE_TABLES,
          Options.EXCLUDE_TABLES,
          Options.EXCLUDE_COLUMNS,
          Options.TEXT_COLUMNS);

  /** They say how a server is reached, so they pass from a URL only if that names none. */
  private static final List<Option<?>> REACHING =
      join(
          PEM_FILES,
          Options.FOR_UPSTREAM,
          List.of(
              Options.SSL_MODE,
              Options.USE_SSL,
              Options.REQUIRE_SSL,
              Options.VERIFY_SERVER_CERTIFICATE,
              Options.CAPTURE));

  /** They say how a mirror is kept and read, and pass from the URL to each source. */
  private static final List<Option<?>> KEEPING =
      List.of(
          Options.SKIP_UNSUPPORTED_TABLES,
          Options.MEMORY_LIMIT,
          Options.RETAIN_HISTORY,
          Options.ORDER_BY_ONLY_PRIMARY_KEY,
          Options.MAX_FLUSH_DATA_TIME,
          Options.MAX_ROWS_IN_BUFFER,
          Options.MAX_BYTES_IN_BUFFER,
          Options.MAX_ROWS_IN_BUFFERS,
          Options.MAX_BYTES_IN_BUFFERS,
          Options.COPY_RATE,
          Options.POLL_INTERVAL,
          Options.CONSISTENCY,
          Options.WAIT_TIMEOUT,
          Options.ALLOWS_QUERY_WHEN_LOST,
          Options.RETRY_INTERVAL,
          Options.QUERY_WITH_FINAL);

  /** Refuses the options that a URL with no source would otherwise ignore. */
  public void check() throws SQLException {
    for (Option<?> option :
        join(SELECTING, List.of(Options.DATABASES, Options.SOURCE_NAME), List.of())) {
      if (!url.hasSource() && values.isGiven(option)) {
        throw UrlErrors.invalid(
            "Option %s needs a URL with a source. Choose names and tables in CREATE SOURCE."
                .formatted(option.name()));
      }
    }
    if (!url.hasSource() && passthrough()) {
      throw UrlErrors.refused("passthrough=true with no source", "name the server in the URL");
    }
  }

  public boolean passthrough() throws SQLException {
    return values.get(Options.PASSTHROUGH);
  }

  public String user() throws SQLException {
    return Objects.requireNonNullElse(values.find(Options.USER), "");
  }

  public Secret password() throws SQLException {
    return new Secret(values.get(Options.PASSWORD));
  }

  public @Nullable Path dataDir() throws SQLException {
    return SourceOptions.dataDir(values);
  }

  public Duration linger() throws SQLException {
    return values.get(Options.LINGER);
  }

  public @Nullable Long memoryLimit() throws SQLException {
    return values.find(Options.MEMORY_LIMIT);
  }

  /** How this connection reads a source that is declared with these options. */
  public ReadSettings read(Map<String, String> declared) throws SQLException {
    return SourceOptions.read(valuesOf(declared));
  }

  /** The definition of a declared source, made as a URL's is. */
  public SourceSettings settings(
      String name, Map<String, String> declared, Selection chosen, @Nullable Path folder)
      throws SQLException {
    Map<Option<?>, String> pems = new HashMap<>();
    for (Option<?> option : PEM_FILES) {
      String text = declared.get(option.name() + PEM);
      if (text != null) {
        pems.put(option, text);
      }
    }
    try {
      return new SourceOptions(hosts(declared), chosen, valuesOf(declared), pems)
          .source(name, folder);
    } catch (SQLNonTransientConnectionException e) {
      throw wrongStatement(e);
    }
  }

  /** The SETTINGS of a database engine, under the names that the options have in a URL. */
  public static Map<String, String> checkSettings(List<Map.Entry<String, String>> settings)
      throws SQLException {
    Map<String, String> checked = new HashMap<>();
    try {
      for (Map.Entry<Option<?>, String> setting : OptionValues.resolve(settings).entrySet()) {
        if (!join(SELECTING, REACHING, KEEPING).contains(setting.getKey())) {
          throw UrlErrors.invalid(
              "Option %s is not a setting of a source. Give it in the URL."
                  .formatted(setting.getKey().name()));
        }
        checked.put(setting.getKey().name(), setting.getValue());
      }
    } catch (SQLNonTransientConnectionException e) {
      throw wrongStatement(e);
    }
    return checked;
  }

  /** With the SQLState of a wrong URL, a pool would take the connection for broken. */
  private static SQLException wrongStatement(SQLException cause) {
    return new SQLSyntaxErrorException(cause.getMessage(), "42000", 1105);
  }

  private OptionValues valuesOf(Map<String, String> declared) throws SQLException {
    List<Map.Entry<String, String>> own =
        declared.entrySet().stream()
            .filter(
                option ->
                    !List.of(HOST, PORT).contains(option.getKey())
                        && !option.getKey().endsWith(PEM))
            .toList();
    return values.keeping(
        url.hasSource() ? KEEPING : join(KEEPING, REACHING, List.of()), OptionValues.resolve(own));
  }

  private static List<Endpoint> hosts(Map<String, String> declared) throws SQLException {
    String host = declared.getOrDefault(HOST, "").strip();
    boolean bareIpv6 =
        !host.contains("[") && !host.contains(",") && host.indexOf(':') != host.lastIndexOf(':');
    String port = declared.get(PORT);
    try {
      return Hosts.parse(
          (bareIpv6 ? "[" + host + "]" : host) + (port == null ? "" : ":" + port.strip()));
    } catch (SQLException e) {
      throw UrlErrors.invalid(
          "The host or port is malformed. Give a name or address, and one port between 1 and 65535.");
    }
  }

  private static List<Option<?>> join(
      List<Option<?>> first, List<Option<?>> second, List<Option<?>> third) {
    return Stream.of(first, second, third).flatMap(List::stream).toList();
  }
}
