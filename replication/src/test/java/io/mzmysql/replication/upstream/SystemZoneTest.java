package io.mzmysql.replication.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemZoneTest {
  @ParameterizedTest
  @ValueSource(strings = {"Europe/Paris", "America/Phoenix", "Australia/Lord_Howe"})
  void aZoneIsRecognisedByItsOffsets(String id) {
    var rules = ZoneId.of(id).getRules();
    Map<Instant, ZoneOffset> offsets = new HashMap<>();
    for (long day = 1; day < 24_000; day += 20) {
      Instant at = Instant.ofEpochSecond(day * 86_400);
      offsets.put(at, rules.getOffset(at));
    }
    var found = SystemZone.matching(offsets).getRules();
    assertThat(offsets)
        .allSatisfy((at, offset) -> assertThat(found.getOffset(at)).isEqualTo(offset));
  }

  @Test
  void theZoneReadFromAServerHasItsOffset() throws SQLException {
    try (Session mysql = MySqlServer.shared().connect("")) {
      ZoneId zone = SystemZone.read(mysql.connection());
      assertThat(zone.getRules().getOffset(Instant.parse("2024-07-01T00:00:00Z")).getTotalSeconds())
          .isEqualTo(
              mysql.number(
                  "SELECT TIMESTAMPDIFF(SECOND, '2024-07-01', CONVERT_TZ('2024-07-01', '+00:00', 'SYSTEM'))"));
    }
  }
}
