package io.mzmysql.sql.function.string;

import io.mzmysql.sql.expr.SqlError;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Compiles MySQL's regular expressions, which are ICU's, for the JDK's matcher. */
final class IcuPattern {
  /** A quotation, a property, another escape, a POSIX class, a comment, or any one character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|\\z)|\\\\([pP])\\{([^}]*)}|\\\\.|\\[:(\\^?)([\\w= ]+):]|\\(\\?#[^)]*\\)|--(?=\\[)|.",
          Pattern.DOTALL);

  private IcuPattern() {}

  /** The match type holds MySQL's letters; of two that contradict, the later wins. */
  static Pattern compile(String source, String matchType) {
    int flags = flags(matchType);
    // The word boundaries of MySQL 5 are errors now.
    if (source.isEmpty() || source.contains("[[:<:]]") || source.contains("[[:>:]]")) {
      throw new SqlError(3685, "HY000", "Illegal argument to a regular expression.");
    }
    try {
      return Pattern.compile(TOKEN.matcher(source).replaceAll(IcuPattern::translate), flags);
    } catch (PatternSyntaxException e) {
      throw new SqlError(
          code(e.getDescription()),
          "HY000",
          "Syntax error in regular expression: " + e.getDescription());
    }
  }

  private static int flags(String matchType) {
    int flags = Pattern.UNICODE_CHARACTER_CLASS;
    for (int i = 0; i < matchType.length(); i++) {
      flags =
          switch (matchType.charAt(i)) {
            case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
            case 'i' -> flags | Pattern.CASE_INSENSITIVE;
            case 'm' -> flags | Pattern.MULTILINE;
            case 'n' -> flags | Pattern.DOTALL;
            case 'u' -> flags | Pattern.UNIX_LINES;
            default -> throw SqlError.wrongArguments("a regular expression's match type");
          };
    }
    return flags;
  }

  private static String translate(MatchResult token) {
    String text = token.group();
    if (token.group(1) != null) {
      text = property(token.group(2), token.group(1).equals("P"));
    } else if (token.group(4) != null) {
      text = property(token.group(4), !token.group(3).isEmpty());
    } else if (text.startsWith("(?#")) {
      text = "";
    } else if (text.equals("--")) {
      throw SqlError.unsupported("the difference of two sets in a regular expression");
    } else if (text.matches("\\\\[gijlmoqyCFIJKLMOTY]")) {
      text = text.substring(1); // ICU takes an escaped letter that means nothing as itself
    }
    return Matcher.quoteReplacement(text);
  }

  private static String property(String name, boolean negated) {
    if (name.equalsIgnoreCase("ascii")) {
      return negated ? "\\P{ASCII}" : "\\p{ASCII}";
    }
    String known = name.contains("=") || name.startsWith("In") ? name : "Is" + name;
    return (negated ? "\\P{" : "\\p{") + known + "}";
  }

  private static int code(String description) {
    return switch (description) {
      case "Unclosed group", "Unmatched closing ')'" -> 3691;
      case "Illegal repetition", "Unclosed counted closure" -> 3692;
      case "Illegal repetition range" -> 3693;
      case "Unclosed character class" -> 3696;
      case "Illegal character range" -> 3697;
      default -> 3688;
    };
  }
}
