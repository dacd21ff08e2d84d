package io.mzmysql.jdbc.url;

import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the value of an option is written.
 *
 * @param expected completes the sentence "Option x takes ..."
 * @param choices the values that a tool may offer; empty if they cannot be listed
 * @param parser throws a runtime exception for a malformed value
 */
record Syntax<T>(String expected, List<String> choices, Function<String, T> parser) {
  private static final Pattern QUANTITY = Pattern.compile("(\\d+) *([a-z]*)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);

  /** Keeps spaces at both ends, which may be part of a password. */
  static final Syntax<String> VERBATIM = of("text", text -> text);

  static final Syntax<String> TEXT = of("text that is not empty", Syntax::nonEmpty);
  static final Syntax<List<String>> LIST = of("names separated by commas", Syntax::list);
  static final Syntax<Boolean> FLAG =
      new Syntax<>("true or false", List.of("true", "false"), Syntax::flag);
  static final Syntax<Duration> DURATION =
      of("a time with its unit, such as 500ms, 30s, 10m, 2h or 7d", Syntax::duration);
  static final Syntax<Long> SIZE = of("a size above zero, such as 512MB or 2GB", Syntax::size);

  static <T> Syntax<T> of(String expected, Function<String, T> parser) {
    return new Syntax<>(expected, List.of(), parser);
  }

  /** Whole numbers from {@code least} up to what an int holds. */
  static Syntax<Integer> integer(int least) {
    String bound = least == Integer.MIN_VALUE ? "" : " of at least " + least;
    return of(
        "a whole number" + bound,
        text -> {
          int number = Integer.parseInt(text.strip());
          require(number >= least);
          return number;
        });
  }

  /** The constants of an enum, and other drivers' names for them. */
  static <E extends Enum<E>> Syntax<E> oneOf(Class<E> type, Map<String, E> synonyms) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> names = constants.stream().map(Enum::name).toList();
    return new Syntax<>(
        "one of " + String.join(", ", names),
        names,
        text -> {
          String wanted = fold(text);
          E synonym = synonyms.get(wanted);
          return synonym != null
              ? synonym
              : constants.stream()
                  .filter(c -> fold(c.name()).equals(wanted))
                  .findAny()
                  .orElseThrow();
        });
  }

  /** The form in which option names and enumerated values are compared. */
  static String fold(String name) {
    return name.strip().replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }

  static boolean flag(String text) {
    return switch (fold(text)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  static Duration duration(String text) {
    return text.strip().equals("0") ? Duration.ZERO : Duration.ofMillis(quantity(text, MILLIS));
  }

  /** A time zone id. A plus sign that was not escaped in the URL arrives as a space. */
  static ZoneId zone(String text) {
    String id = text.stripTrailing().replaceFirst(" (?=\\d)", "+").strip();
    String known =
        ZoneId.getAvailableZoneIds().stream().filter(id::equalsIgnoreCase).findAny().orElse(id);
    return ZoneId.of(known.replaceFirst("(?<=[+-])(?=\\d:)", "0"), ZoneId.SHORT_IDS);
  }

  /** A character set by Java's name or by MySQL's. */
  static Charset charset(String text) {
    return Charset.forName(text.strip().replaceFirst("(?i)^utf8mb[34]$", "UTF-8"));
  }

  static String localUrl(String text) {
    require(text.strip().matches("(?i)(jar:)?(file|classpath|nested):.+"));
    return text.strip();
  }

  private static long size(String text) {
    long bytes = quantity(text.strip().replaceFirst("(?i)i?b$", ""), BYTES);
    require(bytes > 0);
    return bytes;
  }

  private static long quantity(String text, Map<String, Long> units) {
    Matcher parts = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
    require(parts.matches() && units.containsKey(parts.group(2)));
    return Math.multiplyExact(
        Long.parseLong(parts.group(1)), units.getOrDefault(parts.group(2), 0L));
  }

  private static String nonEmpty(String text) {
    require(!text.isBlank());
    return text.strip();
  }

  private static List<String> list(String text) {
    return Arrays.stream(text.split(",")).map(String::strip).filter(s -> !s.isEmpty()).toList();
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
