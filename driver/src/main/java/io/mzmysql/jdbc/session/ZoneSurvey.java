package io.mzmysql.jdbc.session;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Learns a zone's rules from CONVERT_TZ, which any account may call: the offset on each day of
 * 32-bit Unix time, and then the second of each change.
 */
final class ZoneSurvey {
  private static final long DAY = 86_400;
  private static final String EPOCH = "TIMESTAMP '1970-01-01 00:00:00'";
  private static final String CHANGES =
      """
      WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 157),
      days(s) AS (SELECT 1 + (a.i * 158 + b.i) * 86400 FROM n a, n b),
      offsets(s, o) AS (SELECT s, %s FROM days WHERE s < 2147483647),
      pairs(s, o, p) AS (SELECT s, o, LAG(o) OVER (ORDER BY s) FROM offsets)
      SELECT s, p, o FROM pairs WHERE o <> p ORDER BY s
      """;

  /** A change of offset that comes after one second, and at or before another. */
  private record Change(long after, long until, ZoneOffset from, ZoneOffset to) {
    long middle() {
      return (after + until) / 2;
    }

    Change halved(ZoneOffset atMiddle) {
      return atMiddle.equals(from)
          ? new Change(middle(), until, from, to)
          : new Change(after, middle(), from, to);
    }

    ZoneOffsetTransition transition() {
      return ZoneOffsetTransition.of(LocalDateTime.ofEpochSecond(until, 0, from), from, to);
    }
  }

  private final Connection connection;
  private final String name;

  ZoneSurvey(Connection connection, String name) {
    this.connection = connection;
    this.name = name;
  }

  /** Empty if the server has no zone of the name. */
  Optional<ZoneRules> rules() throws SQLException {
    String first = Queries.value(connection, "SELECT " + offsetAt("1"));
    if (first.isEmpty()) {
      return Optional.empty();
    }
    ZoneOffset base = offset(first);
    List<ZoneOffsetTransition> transitions = changes().stream().map(Change::transition).toList();
    return Optional.of(rules(base, transitions));
  }

  static ZoneRules rules(ZoneOffset base, List<ZoneOffsetTransition> transitions) {
    return transitions.isEmpty()
        ? base.getRules()
        : ZoneRules.of(base, base, List.of(), transitions, List.of());
  }

  private List<Change> changes() throws SQLException {
    List<Change> changes = new ArrayList<>();
    for (List<String> row : Queries.rows(connection, CHANGES.formatted(offsetAt("s")))) {
      long second = Long.parseLong(row.get(0));
      changes.add(new Change(second - DAY, second, offset(row.get(1)), offset(row.get(2))));
    }
    while (changes.stream().anyMatch(change -> change.until - change.after > 1)) {
      String middles =
          changes.stream()
              .map(change -> offsetAt(Long.toString(change.middle())))
              .collect(Collectors.joining(", "));
      List<String> offsets = Queries.row(connection, "SELECT " + middles);
      for (int i = 0; i < changes.size(); i++) {
        changes.set(i, changes.get(i).halved(offset(offsets.get(i))));
      }
    }
    return changes;
  }

  private String offsetAt(String second) {
    String utc = EPOCH + " + INTERVAL " + second + " SECOND";
    return "TIMESTAMPDIFF(SECOND, %s, CONVERT_TZ(%s, '+00:00', %s))"
        .formatted(utc, utc, Quote.text(name));
  }

  private static ZoneOffset offset(String seconds) {
    return ZoneOffset.ofTotalSeconds(Integer.parseInt(seconds));
  }
}
