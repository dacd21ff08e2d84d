package io.mzmysql.replication.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How to reach MySQL.
 *
 * @param hosts tried in order
 * @param connectorOptions Connector/J's options for key stores, TLS versions, login and timeouts,
 *     under its own names and already vetted by the driver
 */
public record UpstreamSettings(
    List<Endpoint> hosts,
    String user,
    Secret password,
    TlsSettings tls,
    Map<String, String> connectorOptions) {
  /** Among the options, it forbids any connection. */
  public static final String OFFLINE = "offline";

  public UpstreamSettings {
    hosts = List.copyOf(hosts);
    connectorOptions = Map.copyOf(connectorOptions);
  }

  public UpstreamSettings withPassword(Secret other) {
    return new UpstreamSettings(hosts, user, other, tls, connectorOptions);
  }

  /** What says which servers, account and TLS these are. */
  public UpstreamSettings withoutPasswordAndTimeouts() {
    Map<String, String> options = new HashMap<>(connectorOptions);
    options.keySet().removeAll(Set.of("connectTimeout", "socketTimeout"));
    return new UpstreamSettings(hosts, user, Secret.NONE, tls, options);
  }

  public UpstreamSettings only(Endpoint host) {
    return new UpstreamSettings(List.of(host), user, password, tls, connectorOptions);
  }

  /** The same with one of the hosts moved to the front. */
  public UpstreamSettings preferring(Endpoint host) {
    List<Endpoint> order = Stream.concat(Stream.of(host), hosts.stream()).distinct().toList();
    return new UpstreamSettings(order, user, password, tls, connectorOptions);
  }

  /** The account and its servers; the options are left out because they hold store passwords. */
  @Override
  public String toString() {
    return user + "@" + hosts.stream().map(Endpoint::toString).collect(Collectors.joining(","));
  }
}
