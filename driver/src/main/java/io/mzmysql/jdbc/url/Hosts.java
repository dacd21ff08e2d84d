package io.mzmysql.jdbc.url;

import io.mzmysql.replication.settings.Endpoint;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the host list of a URL, in Connector/J's forms. */
final class Hosts {
  private static final int DEFAULT_PORT = 3306;
  private static final Pattern HOST =
      Pattern.compile("(?:\\[(?<ipv6>[\\w:.%]+)]|(?<name>[\\w.\\-]+))(?::(?<port>\\d{1,5})?)?");

  /** {@code (host=h,port=1)} and {@code address=(host=h)(port=1)}. */
  private static final Pattern KEYED =
      Pattern.compile("(?i)(?:address=)?\\(host=([^,)]+)(?:(?:,|\\)\\()port=(\\d+))?\\)");

  private Hosts() {}

  static List<Endpoint> parse(String text) throws SQLException {
    if (text.isBlank()) {
      throw UrlErrors.malformed("The URL names no host, and there is no default.");
    }
    String plain = KEYED.matcher(text).replaceAll(m -> m.group(2) == null ? "$1" : "$1:$2");
    List<Endpoint> hosts = new ArrayList<>();
    for (String host : plain.split(",", -1)) {
      hosts.add(endpoint(host.strip()));
    }
    return List.copyOf(hosts);
  }

  private static Endpoint endpoint(String text) throws SQLException {
    Matcher parts = HOST.matcher(text);
    if (!parts.matches()) {
      throw UrlErrors.malformed("A host or port in the URL is malformed.");
    }
    int port = parts.group("port") == null ? DEFAULT_PORT : Integer.parseInt(parts.group("port"));
    if (port < 1 || port > 65_535) {
      throw UrlErrors.malformed("A port in the URL is not between 1 and 65535.");
    }
    String host = parts.group("name") != null ? parts.group("name") : parts.group("ipv6");
    return new Endpoint(host.toLowerCase(Locale.ROOT), port);
  }
}
