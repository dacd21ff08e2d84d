package io.mzmysql.jdbc.session;

import io.mzmysql.replication.source.Notes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The zone rules that the server has told, for a start without it. Each is its first offset, then
 * the second of each change and the offset after it.
 */
record SavedZones(Notes notes) {
  private static final String PREFIX = "zone ";

  void put(String key, ZoneRules rules) {
    var text = new StringJoiner(" ").add(rules.getOffset(Instant.EPOCH).getId());
    for (ZoneOffsetTransition change : rules.getTransitions()) {
      text.add(Long.toString(change.toEpochSecond())).add(change.getOffsetAfter().getId());
    }
    notes.put(PREFIX + key, text.toString());
  }

  Optional<ZoneRules> find(String key) {
    return notes.find(PREFIX + key).map(text -> parse(text.split(" ", -1)));
  }

  private static ZoneRules parse(String[] words) {
    List<ZoneOffsetTransition> changes = new ArrayList<>();
    for (int i = 1; i < words.length; i += 2) {
      ZoneOffset before = ZoneOffset.of(words[i - 1]);
      LocalDateTime time = LocalDateTime.ofEpochSecond(Long.parseLong(words[i]), 0, before);
      changes.add(ZoneOffsetTransition.of(time, before, ZoneOffset.of(words[i + 1])));
    }
    return ZoneSurvey.rules(ZoneOffset.of(words[0]), changes);
  }
}
