package io.mzmysql.testkit;

import java.util.ArrayList;
import java.util.List;

/** Splits a script whose statements end with the delimiter at the end of a line. */
public final class Script {
  private static final String DIRECTIVE = "DELIMITER ";

  private Script() {}

  /** The statements without their delimiters. Line comments between statements are dropped. */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    StringBuilder current = new StringBuilder();
    String delimiter = ";";
    for (String line : script.lines().toList()) {
      String text = line.strip();
      boolean comment = current.isEmpty() && (text.isEmpty() || text.startsWith("--"));
      if (current.isEmpty() && text.regionMatches(true, 0, DIRECTIVE, 0, DIRECTIVE.length())) {
        delimiter = text.substring(DIRECTIVE.length()).strip();
      } else if (!comment && text.endsWith(delimiter)) {
        statements.add(current.append(line, 0, line.lastIndexOf(delimiter)).toString().strip());
        current.setLength(0);
      } else if (!comment) {
        current.append(line).append('\n');
      }
    }
    statements.add(current.toString().strip());
    statements.removeIf(String::isEmpty);
    return statements;
  }
}
