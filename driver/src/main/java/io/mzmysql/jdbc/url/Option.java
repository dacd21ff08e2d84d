package io.mzmysql.jdbc.url;

import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One option with an effect. It feeds parsing, {@code getPropertyInfo} and the manual. */
public final class Option<T> {
  private final List<String> names;
  private final Syntax<T> syntax;
  private final @Nullable String fallback;
  private final String help;

  Option(List<String> names, Syntax<T> syntax, @Nullable String fallback, String help) {
    this.names = names;
    this.syntax = syntax;
    this.fallback = fallback;
    this.help = help;
  }

  public String name() {
    return names.get(0);
  }

  /** The name, then its synonyms. */
  List<String> names() {
    return names;
  }

  @Nullable String fallback() {
    return fallback;
  }

  boolean secret() {
    return OptionValues.isSecret(name());
  }

  T parse(String text) throws SQLException {
    try {
      return syntax.parser().apply(text);
    } catch (RuntimeException e) {
      // The cause is dropped because its message repeats the value.
      throw UrlErrors.invalid("Option %s takes %s.".formatted(name(), syntax.expected()));
    }
  }

  DriverPropertyInfo info(@Nullable String given) {
    var info = new DriverPropertyInfo(name(), given == null || secret() ? fallback : given);
    info.description = help.replace("`", "");
    info.required = this == Options.USER;
    info.choices = syntax.choices().isEmpty() ? null : syntax.choices().toArray(String[]::new);
    return info;
  }

  /** This option's line in docs/options.md. */
  String docsRow() {
    return "| `%s` | %s | %s |"
        .formatted(
            String.join("`, `", names),
            fallback == null || fallback.isEmpty() ? "" : "`" + fallback + "`",
            help);
  }
}
