package io.mzmysql.replication.position;

import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MySQL's text form of a GTID set: {@code uuid:1-5:7:tag:1,uuid2:3}. */
final class GtidText {
  private static final Pattern SERVER =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Pattern TAG = Pattern.compile("[a-z_][a-z0-9_]{0,31}");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,19})(?:\\s*-\\s*(\\d{1,19}))?");

  private GtidText() {}

  static SortedMap<GtidOrigin, long[]> parse(String text) {
    SortedMap<GtidOrigin, long[]> set = new TreeMap<>();
    for (String group : text.toLowerCase(Locale.ROOT).split(",", -1)) {
      if (!group.isBlank()) {
        parseGroup(group.strip().split("\\s*:\\s*", -1), set);
      }
    }
    return set;
  }

  private static void parseGroup(String[] parts, SortedMap<GtidOrigin, long[]> set) {
    if (!SERVER.matcher(parts[0]).matches()) {
      throw malformed("a server UUID");
    }
    GtidOrigin origin = new GtidOrigin(UUID.fromString(parts[0]), "");
    for (int i = 1; i < parts.length; i++) {
      if (TAG.matcher(parts[i]).matches()) {
        origin = new GtidOrigin(origin.server(), parts[i]);
      } else {
        set.merge(origin, parseRange(parts[i]), Intervals::union);
      }
    }
  }

  private static long[] parseRange(String text) {
    Matcher range = RANGE.matcher(text);
    if (!range.matches()) {
      throw malformed("a tag or a range of numbers");
    }
    long first = Long.parseUnsignedLong(range.group(1));
    long last = range.group(2) == null ? first : Long.parseUnsignedLong(range.group(2));
    if (first < 1 || last < first || last == Long.MAX_VALUE) {
      throw malformed("a rising range that starts at 1 or more");
    }
    return new long[] {first, last + 1};
  }

  private static IllegalArgumentException malformed(String expected) {
    return new IllegalArgumentException(
        ("Malformed GTID set: expected %s. Write it as @@global.gtid_executed shows it, like"
                + " 3e11fa47-71ca-11e1-9e33-c80aa9429562:1-5.")
            .formatted(expected));
  }

  static String format(SortedMap<GtidOrigin, long[]> set) {
    StringBuilder text = new StringBuilder();
    UUID server = null;
    for (Map.Entry<GtidOrigin, long[]> entry : set.entrySet()) {
      GtidOrigin origin = entry.getKey();
      if (!origin.server().equals(server)) {
        text.append(server == null ? "" : ",").append(origin.server());
        server = origin.server();
      }
      if (!origin.tag().isEmpty()) {
        text.append(':').append(origin.tag());
      }
      long[] bounds = entry.getValue();
      for (int i = 0; i < bounds.length; i += 2) {
        text.append(':').append(bounds[i]);
        if (bounds[i + 1] - bounds[i] > 1) {
          text.append('-').append(bounds[i + 1] - 1);
        }
      }
    }
    return text.toString();
  }
}
