package io.mzmysql.jdbc.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.settings.Endpoint;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The decoded parts of a {@code jdbc:mzmysql:} URL. {@code toString} leaves out every password.
 *
 * @param login the user and password before the host, as options
 * @param hosts empty if the URL has no source
 */
public record MzUrl(
    List<Map.Entry<String, String>> login,
    List<Endpoint> hosts,
    @Nullable String database,
    List<Map.Entry<String, String>> options) {

  private static final String PREFIX = "jdbc:mzmysql:";
  private static final int MAX_LENGTH = 1 << 16;
  private static final Pattern PARTS =
      Pattern.compile(
          """
          (?:(?:jdbc:)?(?:mysql2?|mariadb)(?:\\+(?!srv)\\w+)?:)?  # the scheme of a pasted URL
          (?:(?:loadbalance|replication|sequential|failover):)?
          //(?:(?<login>[^/?]*)@)?(?<hosts>[^/?]*)(?:/(?<database>[^/?@]*)/?)?(?:\\?(?<query>.*))?
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /** Whether the URL is meant for this driver. */
  public static boolean isOurs(String url) {
    return url.strip().regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  public static MzUrl parse(String url) throws SQLException {
    if (!isOurs(url) || url.length() > MAX_LENGTH) {
      throw UrlErrors.malformed(
          "The URL must start with jdbc:mzmysql: and fit in 65536 characters.");
    }
    String rest = url.strip().substring(PREFIX.length()).strip();
    if (rest.isEmpty() || rest.startsWith("?")) {
      return new MzUrl(List.of(), List.of(), null, options(rest.replaceFirst("^\\?", "")));
    }
    Matcher parts = PARTS.matcher(rest);
    if (!parts.matches()) {
      throw UrlErrors.malformed("The URL is malformed.");
    }
    String database =
        parts.group("database") == null ? "" : decode(parts.group("database").strip());
    return new MzUrl(
        login(parts.group("login")),
        Hosts.parse(parts.group("hosts")),
        database.isEmpty() ? null : database,
        options(parts.group("query")));
  }

  public boolean hasSource() {
    return !hosts.isEmpty();
  }

  private static List<Map.Entry<String, String>> login(@Nullable String text) throws SQLException {
    if (text == null || text.isEmpty()) {
      return List.of();
    }
    String[] parts = text.split(":", 2);
    Map.Entry<String, String> user = Map.entry("user", decode(parts[0]));
    return parts.length == 1
        ? List.of(user)
        : List.of(user, Map.entry("password", decode(parts[1])));
  }

  private static List<Map.Entry<String, String>> options(@Nullable String query)
      throws SQLException {
    List<Map.Entry<String, String>> options = new ArrayList<>();
    for (String pair : query == null ? new String[0] : query.split("&(amp;)?", -1)) {
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        // In the query a plus sign is a space, as it is for Connector/J.
        String value = decode(pair.substring(equals + 1).strip().replace('+', ' '));
        options.add(Map.entry(decode(pair.substring(0, equals).strip()), value));
      } else if (!pair.isBlank()) {
        throw noValue(pair.strip(), options);
      }
    }
    return List.copyOf(options);
  }

  private static SQLException noValue(String name, List<Map.Entry<String, String>> before) {
    boolean mayBeSecret =
        !OptionValues.isPlainName(name)
            || (!before.isEmpty() && OptionValues.isSecret(before.get(before.size() - 1).getKey()));
    return UrlErrors.malformed((mayBeSecret ? "An option" : "Option " + name) + " has no value.");
  }

  private static String decode(String text) throws SQLException {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw UrlErrors.malformed("A % in the URL is not followed by two hexadecimal digits.");
    }
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  @Override
  public String toString() {
    var servers = new StringJoiner(",", PREFIX + "//", "/").setEmptyValue(PREFIX);
    hosts.forEach(host -> servers.add(host.toString()));
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (Map.Entry<String, String> option : options) {
      // A value that speaks of a password is one that a wrong separator has run into another.
      if (!OptionValues.isSecret(option.getKey() + option.getValue())) {
        query.add(option.getKey() + "=" + encode(option.getValue()));
      }
    }
    return servers + (database == null ? "" : encode(database)) + query;
  }
}
