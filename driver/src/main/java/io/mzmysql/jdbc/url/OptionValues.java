package io.mzmysql.jdbc.url;

import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options given for one connection, each known and well formed. */
public final class OptionValues {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.\\-]{1,80}");
  private static final Map<String, Option<?>> OPTIONS = new HashMap<>();

  /** The spelling of every known name, by its folded form. */
  private static final Map<String, String> SPELLINGS = new HashMap<>();

  static {
    for (Option<?> option : Options.ALL) {
      option.names().forEach(name -> OPTIONS.put(name, option));
    }
    OPTIONS.keySet().forEach(name -> SPELLINGS.put(Syntax.fold(name), name));
    ConnectorOptions.names().forEach(name -> SPELLINGS.put(Syntax.fold(name), name));
  }

  private final Map<Option<?>, String> given;

  /** Connector/J's options that mean nothing to the mirror itself. */
  private final Map<String, String> tuning;

  private OptionValues(Map<Option<?>, String> given, Map<String, String> tuning) {
    this.given = given;
    this.tuning = tuning;
  }

  /** As in Connector/J, a login before the host wins over properties, and they over the query. */
  public static OptionValues of(MzUrl url, Properties properties) throws SQLException {
    Map<String, String> tuning = new HashMap<>();
    Map<Option<?>, String> given = resolve(url.options(), tuning);
    resolve(entries(properties), tuning)
        .forEach(
            (option, value) -> {
              // Tools pass an empty user and password for fields that were left blank.
              if (!value.isEmpty() || !given.containsKey(option)) {
                given.put(option, value);
              }
            });
    given.putAll(resolve(url.login(), tuning));
    return new OptionValues(given, tuning);
  }

  /**
   * Describes every option. Tools call this while the URL is being typed, so nothing is refused.
   */
  public static DriverPropertyInfo[] describe(String url, Properties properties) {
    Map<Option<?>, String> given = givenIfValid(url, properties);
    return Options.ALL.stream()
        .map(option -> option.info(given.get(option)))
        .toArray(DriverPropertyInfo[]::new);
  }

  private static Map<Option<?>, String> givenIfValid(String url, Properties properties) {
    try {
      return of(MzUrl.parse(url), properties).given;
    } catch (SQLException incomplete) {
      return Map.of();
    }
  }

  /** Lets JDBC's login timeout, unless it is 0, stand in for a missing {@code connectTimeout}. */
  public OptionValues withLoginTimeout(int seconds) {
    Map<Option<?>, String> values = new HashMap<>(given);
    if (seconds > 0) {
      values.putIfAbsent(
          Options.CONNECT_TIMEOUT, Long.toString(Math.min(1000L * seconds, Integer.MAX_VALUE)));
    }
    return new OptionValues(values, tuning);
  }

  /** Some of these values, under further ones. */
  OptionValues keeping(Collection<Option<?>> kept, Map<Option<?>, String> further) {
    Map<Option<?>, String> values = new HashMap<>(given);
    values.keySet().retainAll(kept);
    values.putAll(further);
    return new OptionValues(values, tuning);
  }

  /** The value of an option that has a default. */
  public <T> T get(Option<T> option) throws SQLException {
    return Objects.requireNonNull(find(option), option.name());
  }

  /** The value, or null if the option is not given and has no default. */
  public <T> @Nullable T find(Option<T> option) throws SQLException {
    String text = given.getOrDefault(option, option.fallback());
    return text == null ? null : option.parse(text);
  }

  /** The given options that shape a Connector/J session, as Connector/J spells them. */
  public Map<String, String> forConnectorJ() throws SQLException {
    Map<String, String> passed = new HashMap<>(tuning);
    for (Option<?> option : Options.FOR_SESSION) {
      Object value = isGiven(option) ? get(option) : null;
      if (value instanceof Optional<?> optional) {
        value =
            optional.isPresent()
                ? optional.get()
                : option == Options.CONNECTION_TIME_ZONE ? "SERVER" : null;
      }
      if (value != null) {
        passed.put(option.name(), value.toString());
      }
    }
    return passed;
  }

  boolean isGiven(Option<?> option) {
    return given.containsKey(option);
  }

  /** Whether the text of an option's name is fit to show. */
  static boolean isPlainName(String name) {
    return PLAIN_NAME.matcher(name).matches();
  }

  /** Whether an option of that name holds a password. */
  static boolean isSecret(String name) {
    return Syntax.fold(name).contains("password");
  }

  private static List<Map.Entry<String, String>> entries(Properties properties) {
    Map<String, String> entries = new HashMap<>();
    properties.stringPropertyNames().forEach(n -> entries.put(n, properties.getProperty(n)));
    // Pools put numbers and booleans in as they are.
    properties.forEach((name, value) -> entries.put(name.toString(), value.toString()));
    return List.copyOf(entries.entrySet());
  }

  static Map<Option<?>, String> resolve(List<Map.Entry<String, String>> entries)
      throws SQLException {
    return resolve(entries, new HashMap<>());
  }

  private static Map<Option<?>, String> resolve(
      List<Map.Entry<String, String>> entries, Map<String, String> tuning) throws SQLException {
    Map<Option<?>, String> resolved = new HashMap<>();
    for (Map.Entry<String, String> entry : entries) {
      String name = spelling(entry.getKey());
      String value = entry.getValue();
      Option<?> option = OPTIONS.get(name);
      if (option == null) {
        ConnectorOptions.requireHarmless(name, value);
        if (ConnectorOptions.tunesPassthrough(name)) {
          tuning.put(name, value.strip());
        }
        continue;
      }
      Object parsed = option.parse(value);
      String earlier = resolved.put(option, value);
      if (earlier != null && !option.parse(earlier).equals(parsed)) {
        throw UrlErrors.invalid(
            "Option %s is given twice with different values. Keep one.".formatted(option.name()));
      }
    }
    return resolved;
  }

  private static String spelling(String typed) throws SQLException {
    String name = SPELLINGS.get(Syntax.fold(typed));
    if (name != null) {
      return name;
    }
    throw isPlainName(typed.strip())
        ? UrlErrors.unknownOption(typed.strip(), SPELLINGS.values())
        : UrlErrors.malformed("The name of an option is malformed.");
  }
}
