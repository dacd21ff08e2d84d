package io.mzmysql.replication.source;

import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.upstream.ServerFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code dataDir} remembers of its source, beside the store: whose it is, and what a start
 * without MySQL needs.
 *
 * @param filters the whole selection, as text that is only compared
 * @param servers the UUIDs of the last server and of all whose transactions it held
 * @param passwordHash empty until it is computed, and after MySQL has refused the password
 * @param hasGap whether the server was seen to keep changes out of its binlog since it was followed
 */
record SourceRecord(
    String user,
    Set<String> hosts,
    Set<String> databases,
    String filters,
    Set<String> servers,
    ServerFacts facts,
    String passwordHash,
    boolean hasGap) {
  private static final String FILE = "source.properties";
  private static final int FORMAT = 1;
  private static final String VARIABLE = "variable.";

  static SourceRecord of(SourceSettings settings, ServerFacts facts, Position executed) {
    Set<String> servers = new HashSet<>(Set.of(facts.serverUuid()));
    if (executed instanceof GtidPosition gtids) {
      gtids
          .executed()
          .intervals()
          .keySet()
          .forEach(origin -> servers.add(origin.server().toString()));
    } else if (executed instanceof MariaPosition maria) {
      maria.gtids().forEach(gtid -> servers.add(gtid.origin().server().toString()));
    }
    return new SourceRecord(
        settings.upstream().user(),
        hostsOf(settings),
        settings.mirror().selection().databases(),
        filtersOf(settings),
        servers,
        facts,
        "",
        false);
  }

  static String filtersOf(SourceSettings settings) {
    Selection selection = settings.mirror().selection();
    return List.of(
            new TreeSet<>(selection.databases()),
            selection.includeTables(),
            selection.excludeTables(),
            selection.excludeColumns(),
            selection.textColumns())
        .toString();
  }

  private static Set<String> hostsOf(SourceSettings settings) {
    return settings.upstream().hosts().stream()
        .map(host -> host.toString().toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  SourceRecord withPasswordHash(String hash) {
    return new SourceRecord(user, hosts, databases, filters, servers, facts, hash, hasGap);
  }

  /** Notes that a server keeps changes out of its binlog, if it is the one that was followed. */
  SourceRecord withGapOn(ServerFacts server) {
    boolean gap = hasGap || server.serverUuid().equals(facts.serverUuid());
    return new SourceRecord(user, hosts, databases, filters, servers, facts, passwordHash, gap);
  }

  /**
   * How the settings name another source than this one; null if they do not. A new server at an old
   * address is a replacement, and a related server at a new address is a failover.
   *
   * @param reachedServers {@link #servers} of the server that answers now; empty if none does
   */
  @Nullable String differenceFrom(SourceSettings settings, Set<String> reachedServers) {
    Set<String> wanted = settings.mirror().selection().databases();
    if (!user.equals(settings.upstream().user())) {
      return "it belongs to the account " + user;
    }
    if (!databases.isEmpty() && !wanted.isEmpty() && Collections.disjoint(databases, wanted)) {
      return "it mirrors " + String.join(", ", new TreeSet<>(databases));
    }
    if (Collections.disjoint(hosts, hostsOf(settings))
        && Collections.disjoint(servers, reachedServers)) {
      return "it follows " + String.join(", ", new TreeSet<>(hosts));
    }
    return null;
  }

  /** Null if the file is absent or damaged. */
  static @Nullable SourceRecord read(Path folder) throws IOException, SQLException {
    Path file = folder.resolve(FILE);
    if (!Files.exists(file)) {
      return null;
    }
    Properties stored = PrivateFiles.readChecked(file);
    if (stored == null) {
      return null;
    }
    if (Integer.parseInt(stored.getProperty("format")) > FORMAT) {
      throw SourceErrors.newerFormat(folder);
    }
    return new SourceRecord(
        stored.getProperty("user"),
        withPrefix(stored, "host.").keySet(),
        withPrefix(stored, "database.").keySet(),
        stored.getProperty("filters"),
        withPrefix(stored, "server.").keySet(),
        new ServerFacts(
            withPrefix(stored, VARIABLE),
            stored.getProperty("account"),
            stored.getProperty("login"),
            ZoneId.of(stored.getProperty("systemZone"))),
        stored.getProperty("loginHash"),
        Boolean.parseBoolean(stored.getProperty("gap")));
  }

  void write(Path folder) throws IOException {
    Properties stored = new Properties();
    stored.setProperty("format", Integer.toString(FORMAT));
    stored.setProperty("user", user);
    stored.setProperty("filters", filters);
    hosts.forEach(host -> stored.setProperty("host." + host, ""));
    databases.forEach(database -> stored.setProperty("database." + database, ""));
    servers.forEach(server -> stored.setProperty("server." + server, ""));
    facts.variables().forEach((name, value) -> stored.setProperty(VARIABLE + name, value));
    stored.setProperty("account", facts.account());
    stored.setProperty("login", facts.user());
    stored.setProperty("systemZone", facts.systemZone().getId());
    stored.setProperty("loginHash", passwordHash);
    stored.setProperty("gap", Boolean.toString(hasGap));
    PrivateFiles.writeChecked(folder.resolve(FILE), stored);
  }

  private static Map<String, String> withPrefix(Properties stored, String prefix) {
    return stored.stringPropertyNames().stream()
        .filter(name -> name.startsWith(prefix))
        .collect(Collectors.toMap(name -> name.substring(prefix.length()), stored::getProperty));
  }
}
