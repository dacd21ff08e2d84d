package io.mzmysql.replication.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A name of up to three dotted parts, matched from the right: {@code table}, {@code db.table},
 * {@code table.column}. {@code *} stands for any characters.
 */
public record NamePattern(List<String> parts) {
  public NamePattern {
    parts = List.copyOf(parts);
  }

  /**
   * Reads a comma list. A part may be quoted with backticks to hold a dot or a comma.
   *
   * @throws IllegalArgumentException if a name is empty or has more than {@code maxParts} parts
   */
  public static List<NamePattern> parseList(String text, int maxParts) {
    List<NamePattern> patterns = new ArrayList<>();
    for (String item : splitUnquoted(text, ',')) {
      if (item.isEmpty()) {
        continue;
      }
      List<String> parts = splitUnquoted(item, '.').stream().map(NamePattern::unquote).toList();
      if (parts.size() > maxParts || parts.contains("")) {
        throw new IllegalArgumentException(
            "'%s' is not a name of at most %d dotted parts".formatted(item, maxParts));
      }
      patterns.add(new NamePattern(parts));
    }
    return List.copyOf(patterns);
  }

  /** Whether this pattern fits the full name. Letter case is ignored. */
  public boolean matches(String... name) {
    for (int i = 1; i <= parts.size(); i++) {
      if (!fits(parts.get(parts.size() - i), name[name.length - i])) {
        return false;
      }
    }
    return true;
  }

  private static boolean fits(String glob, String name) {
    if (!glob.contains("*")) {
      return glob.equalsIgnoreCase(name);
    }
    String regex =
        Stream.of(glob.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return Pattern.compile("(?ius)" + regex).matcher(name).matches();
  }

  private static List<String> splitUnquoted(String text, char separator) {
    List<String> pieces = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      quoted ^= text.charAt(i) == '`';
      if (!quoted && text.charAt(i) == separator) {
        pieces.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    if (quoted) {
      throw new IllegalArgumentException("a backtick is not closed");
    }
    pieces.add(text.substring(start).strip());
    return pieces;
  }

  private static String unquote(String part) {
    return part.startsWith("`") && part.endsWith("`")
        ? part.substring(1, part.length() - 1).replace("``", "`")
        : part;
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
