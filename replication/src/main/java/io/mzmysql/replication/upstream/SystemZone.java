package io.mzmysql.replication.upstream;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the zone that the server calls SYSTEM. MySQL tells only an abbreviation such as CET, which
 * many zones with different summer times share, so the zone is recognised by its offsets.
 */
final class SystemZone {
  /** The offset on the days around each change from 1970 to 2038, and on some days between. */
  private static final String SAMPLES =
      """
      WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 156),
      days(d) AS (SELECT 1 + a.i * 157 + b.i FROM n a, n b),
      moments(d, t) AS (SELECT d, TIMESTAMP '1970-01-01 00:00:00' + INTERVAL d DAY FROM days),
      offsets(d, o) AS (
        SELECT d, TIMESTAMPDIFF(SECOND, t, CONVERT_TZ(t, '+00:00', 'SYSTEM')) FROM moments),
      around(d, o, near) AS (
        SELECT d, o, o <> LAG(o) OVER w OR o <> LEAD(o) OVER w FROM offsets WINDOW w AS (ORDER BY d))
      SELECT d * 86400, o FROM around WHERE near OR d % 100 = 0
      """;

  /** By server and abbreviation. The facts are read every few seconds; the samples must not be. */
  private static final Map<List<String>, ZoneId> KNOWN = new ConcurrentHashMap<>();

  private SystemZone() {}

  /** The zone of the server that has these global variables. */
  static ZoneId of(Connection connection, Map<String, String> variables) throws SQLException {
    String abbreviation = variables.getOrDefault("system_time_zone", "");
    List<String> server = List.of(ServerIdentity.of(variables), abbreviation);
    ZoneId zone = abbreviation.equals("UTC") ? ZoneOffset.UTC : KNOWN.get(server);
    if (zone == null) {
      zone = read(connection);
      KNOWN.put(server, zone);
    }
    return zone;
  }

  static ZoneId read(Connection connection) throws SQLException {
    Map<Instant, ZoneOffset> offsets = new HashMap<>();
    for (List<String> row : Queries.rows(connection, SAMPLES)) {
      offsets.put(
          Instant.ofEpochSecond(Long.parseLong(row.get(0))),
          ZoneOffset.ofTotalSeconds(Integer.parseInt(row.get(1))));
    }
    return matching(offsets);
  }

  /** The nearest zone, since the server's zone data may be older or newer than Java's. */
  static ZoneId matching(Map<Instant, ZoneOffset> offsets) {
    Set<ZoneOffset> distinct = Set.copyOf(offsets.values());
    if (distinct.size() == 1) {
      return distinct.iterator().next();
    }
    if (mismatches(ZoneId.systemDefault().getRules(), offsets) == 0) {
      return ZoneId.systemDefault();
    }
    return ZoneId.getAvailableZoneIds().stream()
        .sorted()
        .map(ZoneId::of)
        .map(zone -> Map.entry(zone, mismatches(zone.getRules(), offsets)))
        .min(Comparator.comparingLong(Map.Entry::getValue))
        .orElseThrow()
        .getKey();
  }

  private static long mismatches(ZoneRules rules, Map<Instant, ZoneOffset> offsets) {
    return offsets.entrySet().stream()
        .filter(sample -> !rules.getOffset(sample.getKey()).equals(sample.getValue()))
        .count();
  }
}
