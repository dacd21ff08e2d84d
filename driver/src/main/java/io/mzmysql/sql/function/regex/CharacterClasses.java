package io.mzmysql.sql.function.regex;

import static java.util.Map.entry;

import io.mzmysql.sql.expr.SqlError;
import java.lang.Character.UnicodeBlock;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The classes of characters that have names, as ICU defines them. */
final class CharacterClasses {
  static final IntPredicate LINE_END =
      c -> (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;

  /** The general categories, at the numbers that {@link Character#getType} gives them. */
  private static final List<String> CATEGORIES =
      List.of(
          ("cn unassigned,lu uppercaseletter,ll lowercaseletter,lt titlecaseletter,"
                  + "lm modifierletter,lo otherletter,mn nonspacingmark,me enclosingmark,"
                  + "mc spacingmark,nd decimalnumber digit,nl letternumber,no othernumber,"
                  + "zs spaceseparator,zl lineseparator,zp paragraphseparator,cc control cntrl,"
                  + "cf format,--,co privateuse,cs surrogate,pd dashpunctuation,"
                  + "ps openpunctuation,pe closepunctuation,pc connectorpunctuation,"
                  + "po otherpunctuation,sm mathsymbol,sc currencysymbol,sk modifiersymbol,"
                  + "so othersymbol,pi initialpunctuation,pf finalpunctuation")
              .split(",", -1));

  private static final Map<String, String> MAJOR_CATEGORIES =
      Map.of(
          "letter",
          "l",
          "mark",
          "m",
          "number",
          "n",
          "separator",
          "z",
          "other",
          "c",
          "punctuation",
          "p",
          "punct",
          "p",
          "symbol",
          "s");

  private static final IntPredicate DIGIT = Character::isDigit;
  private static final IntPredicate BLANK = categories("zs").or(c -> c == '\t');
  private static final IntPredicate SPACE = BLANK.or(LINE_END);
  private static final IntPredicate GRAPHIC = categories("cc", "cs", "cn", "z").negate();

  static final IntPredicate WORD =
      Repertoire.unlessSymbol(
          categories("m", "nd", "pc")
              .or(Character::isAlphabetic)
              .or(c -> c == 0x200C || c == 0x200D));

  /** Properties that no symbol has. */
  private static final Map<String, IntPredicate> OF_LETTERS =
      Map.ofEntries(
          entry("alpha", Character::isAlphabetic),
          entry("alphabetic", Character::isAlphabetic),
          entry("alnum", DIGIT.or(Character::isAlphabetic)),
          entry("lower", Character::isLowerCase),
          entry("lowercase", Character::isLowerCase),
          entry("upper", Character::isUpperCase),
          entry("uppercase", Character::isUpperCase),
          entry("ideographic", Character::isIdeographic),
          entry("xdigit", c -> Character.digit(c, 16) >= 0));

  private CharacterClasses() {}

  static IntPredicate ofEscape(int letter) {
    return switch (letter) {
      case 'd' -> Repertoire.unlessSymbol(DIGIT);
      case 'h' -> BLANK;
      case 's' -> SPACE;
      case 'v' -> LINE_END;
      default -> WORD;
    };
  }

  /** The class of {@code \p{name}} or {@code [:name:]}. */
  static IntPredicate named(String name) {
    String bare = name.replaceAll("[ _-]", "").toLowerCase(Locale.ROOT);
    if (!bare.matches("[a-z][a-z0-9=.]*")) {
      throw RegexError.ILLEGAL_ARGUMENT.error();
    }
    IntPredicate set = bare.contains("=") ? withValue(bare.split("=", 2)) : alone(bare);
    if (set == null && name.startsWith("In")) {
      set = block(bare.substring(2));
    } else if (set == null && name.startsWith("Is")) {
      set = alone(bare.substring(2));
    }
    if (set == null) {
      throw SqlError.unsupported("the class '" + name + "' in a regular expression");
    }
    return set;
  }

  /** The character of {@code \N{name}}. */
  static int character(String name) {
    try {
      int character = Character.codePointOf(name);
      if (!Character.isISOControl(character) && !name.matches(".* \\p{XDigit}{4,}")) {
        return character;
      }
    } catch (IllegalArgumentException unknown) {
      // Refused below, like the names that only the JDK has.
    }
    throw SqlError.unsupported("the character name '" + name + "' in a regular expression");
  }

  private static @Nullable IntPredicate alone(String name) {
    return switch (name) {
      case "any", "all" -> c -> true;
      case "ascii" -> c -> c < 0x80;
      case "blank" -> BLANK;
      case "space", "whitespace", "wspace" -> SPACE;
      case "word" -> WORD;
      case "graph" -> Repertoire.known(GRAPHIC);
      case "print" -> Repertoire.known(GRAPHIC.or(categories("zs")));
      case "assigned" -> Repertoire.known(Character::isDefined);
      default -> {
        IntPredicate property = OF_LETTERS.get(name);
        IntPredicate set = property != null ? Repertoire.unlessSymbol(property) : category(name);
        yield set != null ? set : script(name);
      }
    };
  }

  private static @Nullable IntPredicate withValue(String[] pair) {
    return switch (pair[0]) {
      case "gc", "generalcategory" -> category(pair[1]);
      case "sc", "script" -> script(pair[1]);
      case "blk", "block" -> block(pair[1]);
      default -> null;
    };
  }

  private static @Nullable IntPredicate category(String name) {
    if (name.equals("lc") || name.equals("casedletter")) {
      return Repertoire.unlessSymbol(categories("lu", "ll", "lt"));
    }
    String code = MAJOR_CATEGORIES.getOrDefault(name, name);
    for (String names : CATEGORIES) {
      if (code.length() == 1 ? names.startsWith(code) : List.of(names.split(" ")).contains(code)) {
        IntPredicate set = categories(code.length() == 1 ? code : names);
        return names.matches("s.*|cn.*") ? Repertoire.known(set) : Repertoire.unlessSymbol(set);
      }
    }
    return null;
  }

  private static IntPredicate categories(String... prefixes) {
    int bits = 0;
    for (int type = 0; type < CATEGORIES.size(); type++) {
      for (String prefix : prefixes) {
        bits |= CATEGORIES.get(type).startsWith(prefix) ? 1 << type : 0;
      }
    }
    int mask = bits;
    return c -> (mask >> Character.getType(c) & 1) != 0;
  }

  private static @Nullable IntPredicate script(String name) {
    try {
      UnicodeScript script = UnicodeScript.forName(name);
      IntPredicate set = c -> UnicodeScript.of(c) == script;
      boolean ofSymbols = script == UnicodeScript.COMMON || script == UnicodeScript.UNKNOWN;
      return ofSymbols ? Repertoire.known(set) : Repertoire.unlessSymbol(set);
    } catch (IllegalArgumentException unknown) {
      return null;
    }
  }

  private static @Nullable IntPredicate block(String name) {
    try {
      UnicodeBlock block = UnicodeBlock.forName(name);
      return Repertoire.unlessSymbol(c -> block.equals(UnicodeBlock.of(c)));
    } catch (IllegalArgumentException unknown) {
      return null;
    }
  }
}
