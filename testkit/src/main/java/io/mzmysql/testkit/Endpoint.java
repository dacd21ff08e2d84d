package io.mzmysql.testkit;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An address at which MySQL answers. Options are written {@code name=value}; a later one replaces
 * an earlier one or a default of the same name, such as {@code user} and {@code password}.
 */
public interface Endpoint {
  default ServerKind kind() {
    return ServerKind.chosen();
  }

  String host();

  int port();

  /** A {@code jdbc:mysql:} URL with the administrator's login and the given options. */
  default String url(String database, String... options) {
    return format("mysql", database, List.of(), options);
  }

  /** A {@code jdbc:mzmysql:} URL, likewise, whose mirror stops with its last connection. */
  default String mirrorUrl(String database, String... options) {
    List<String> defaults = new ArrayList<>(kind().mirrorOptions);
    defaults.add("linger=0s");
    return format("mzmysql", database, defaults, options);
  }

  /** Connects to MySQL with {@link Session#COMPARABLE} options. The database may be empty. */
  default Session connect(String database, String... options) throws SQLException {
    return Session.open(url(database, comparable(options)));
  }

  /** Connects to a mirror with {@link Session#COMPARABLE} options. */
  default Mirror openMirror(String database, String... options) throws SQLException {
    return Mirror.open(mirrorUrl(database, comparable(options)));
  }

  private static String[] comparable(String... options) {
    List<String> all = new ArrayList<>(Session.COMPARABLE);
    all.addAll(List.of(options));
    return all.toArray(String[]::new);
  }

  private String format(String scheme, String database, List<String> defaults, String... options) {
    List<String> all = new ArrayList<>(defaults);
    all.addAll(List.of("user=" + MySqlServer.USER, "password=" + MySqlServer.PASSWORD));
    all.addAll(List.of(options));
    Map<String, String> byName = new LinkedHashMap<>();
    all.forEach(option -> byName.put(option.split("=", 2)[0], option));
    return "jdbc:%s://%s:%d/%s?%s"
        .formatted(scheme, host(), port(), database, String.join("&", byName.values()));
  }
}
