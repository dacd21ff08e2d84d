package io.mzmysql.sql.function.regex;

import io.mzmysql.sql.expr.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a pattern in ICU's syntax, with ICU's errors. */
final class PatternParser {
  private static final int MAX_DEPTH = 98;
  private static final String DIGITS = "0123456789";
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private final PatternScanner in;
  private final Registers registers = new Registers();
  private final Map<String, Integer> names = new HashMap<>();
  private boolean readsGraphemes;
  private int depth;

  private PatternParser(PatternScanner in) {
    this.in = in;
  }

  static Regex parse(String pattern, String modes) {
    var parser = new PatternParser(new PatternScanner(pattern, modes));
    Fragment whole = parser.alternatives();
    if (parser.in.syntax() != PatternScanner.END) {
      throw RegexError.PARENTHESIS.error();
    }
    return new Regex(
        whole.before(Step.MATCHED),
        parser.registers,
        Map.copyOf(parser.names),
        parser.readsGraphemes);
  }

  private Fragment alternatives() {
    var choices = new ArrayList<Fragment>();
    do {
      choices.add(sequence());
    } while (in.accept('|'));
    return Fragment.anyOf(choices);
  }

  /** Literal characters in a row match as one string, which matters where case folds ß to ss. */
  private Fragment sequence() {
    var parts = new ArrayList<Fragment>();
    var literal = new StringBuilder();
    while (in.syntax() != PatternScanner.END && !in.isAny("|)")) {
      if (skipComment()) {
        continue;
      }
      int character = literalCharacter();
      if (character >= 0 && !quantifierFollows()) {
        literal.appendCodePoint(character);
      } else {
        flush(literal, parts);
        parts.add(character >= 0 ? quantified(text(Character.toString(character))) : term());
      }
    }
    flush(literal, parts);
    return Fragment.sequence(parts);
  }

  private void flush(StringBuilder literal, List<Fragment> parts) {
    if (!literal.isEmpty()) {
      parts.add(text(literal.toString()));
      literal.setLength(0);
    }
  }

  private Fragment text(String text) {
    return Atoms.text(text, in.hasMode('i'));
  }

  /** Takes a character that stands for itself, or gives -1. */
  private int literalCharacter() {
    if (in.syntax() != '\\') {
      return in.isAny("*?+[({}^$.") ? -1 : in.take();
    }
    String rest = in.rest();
    if (rest.isEmpty()) {
      throw RegexError.ESCAPE.error();
    }
    if ("ABbdDGhHkNpPRsSvVwWXZz123456789".indexOf(rest.charAt(0)) >= 0) {
      return -1;
    }
    in.take();
    return in.take();
  }

  private boolean skipComment() {
    if (in.syntax() != '(' || !in.rest().startsWith("?#")) {
      return false;
    }
    while (!in.accept(')')) {
      if (in.take() == PatternScanner.END) {
        throw RegexError.PARENTHESIS.error();
      }
    }
    return true;
  }

  private Fragment term() {
    return switch (in.take()) {
      case '(' -> group();
      case '\\' -> escape();
      case '[' -> quantified(Atoms.oneOf(SetParser.parse(in)));
      case '.' -> quantified(Atoms.dot(in.hasMode('s'), in.hasMode('d')));
      case '^' -> quantified(Anchors.lineStart(in.hasMode('m'), in.hasMode('d')));
      case '$' -> quantified(Anchors.lineEnd(in.hasMode('m'), in.hasMode('d')));
      default -> throw RegexError.SYNTAX.error();
    };
  }

  private Fragment escape() {
    IntPredicate named = SetParser.classEscape(in);
    if (named != null) {
      return quantified(Atoms.oneOf(named));
    }
    if (in.isAny(DIGITS)) {
      return quantified(reference(groupNumber()));
    }
    int letter = in.take();
    return switch (letter) {
      case 'A' -> Anchors.lineStart(false, false);
      case 'Z' -> Anchors.lineEnd(false, false);
      case 'z' -> Anchors.END;
      case 'G' -> Anchors.PREVIOUS_END;
      case 'b', 'B' -> wordBoundary(letter == 'b');
      case 'R' -> quantified(Atoms.LINE_BREAK);
      case 'X' -> {
        readsGraphemes = true;
        yield quantified(Atoms.GRAPHEME);
      }
      case 'N' -> quantified(text(Character.toString(CharacterClasses.character(in.braced()))));
      default -> quantified(reference(namedGroup()));
    };
  }

  private Fragment wordBoundary(boolean wanted) {
    if (in.hasMode('w')) {
      throw SqlError.unsupported("the word boundaries of (?w) in a regular expression");
    }
    return Anchors.wordBoundary(wanted);
  }

  /** Digits count for as long as they may still name a group that has been opened. */
  private int groupNumber() {
    int number = in.take() - '0';
    while (number < registers.groups() && in.isAny(DIGITS)) {
      number = number * 10 + in.take() - '0';
    }
    return number;
  }

  private int namedGroup() {
    Integer group = in.accept('<') ? names.get(name()) : null;
    if (group == null) {
      throw RegexError.GROUP_NAME.error();
    }
    return group;
  }

  private Fragment reference(int group) {
    Fragment reference = Atoms.reference(group, in.hasMode('i'));
    return new Fragment(
        reference.longest(),
        next -> {
          // Only now are all the groups known.
          if (group > registers.groups()) {
            throw RegexError.BACK_REFERENCE.error();
          }
          return reference.before(next);
        });
  }

  private String name() {
    var name = new StringBuilder();
    while (in.isAny(LETTERS) || (!name.isEmpty() && in.isAny(DIGITS))) {
      name.appendCodePoint(in.take());
    }
    if (name.isEmpty() || !in.accept('>')) {
      throw RegexError.GROUP_NAME.error();
    }
    return name.toString();
  }

  private Fragment group() {
    if (!in.accept('?')) {
      return capture(null);
    } else if (in.accept(':')) {
      return quantified(enclosed(in.modes, body -> body));
    } else if (in.accept('>')) {
      return quantified(enclosed(in.modes, body -> Groups.atomic(body, registers)));
    } else if (in.isAny("=!")) {
      boolean wanted = in.take() == '=';
      return enclosed(in.modes, body -> Groups.lookAhead(body, wanted, registers));
    } else if (in.accept('<')) {
      return angledGroup();
    } else if (in.isAny("idmsuwx-")) {
      return modes();
    }
    throw (in.isAny("({") ? RegexError.UNIMPLEMENTED : RegexError.SYNTAX).error();
  }

  private Fragment angledGroup() {
    if (in.isAny("=!")) {
      boolean wanted = in.take() == '=';
      return enclosed(in.modes, body -> Groups.lookBehind(body, wanted, registers));
    }
    if (!in.isAny(LETTERS)) {
      throw RegexError.SYNTAX.error();
    }
    return capture(name());
  }

  private Fragment capture(@Nullable String name) {
    int group = registers.addGroup();
    if (name != null && names.put(name, group) != null) {
      throw RegexError.GROUP_NAME.error();
    }
    return quantified(enclosed(in.modes, body -> Groups.capture(body, group, registers)));
  }

  private Fragment modes() {
    String outer = in.modes;
    String changed = outer;
    boolean on = true;
    while (in.isAny("idmsuwx-")) {
      String mode = Character.toString(in.take());
      on &= !mode.equals("-");
      changed = on ? changed + mode : changed.replace(mode, "");
    }
    if (!in.isAny(":)")) {
      throw RegexError.FLAG.error();
    }
    in.modes = changed;
    return in.take() == ')' ? Fragment.EMPTY : quantified(enclosed(outer, body -> body));
  }

  /** Reads up to and with a closing parenthesis, after which the outer modes hold again. */
  private Fragment enclosed(String outerModes, UnaryOperator<Fragment> meaning) {
    if (++depth > MAX_DEPTH) {
      throw RegexError.TOO_DEEP.error();
    }
    Fragment body = alternatives();
    depth--;
    if (in.syntax() != ')') {
      throw RegexError.PARENTHESIS.error();
    }
    Fragment group = meaning.apply(body);
    in.modes = outerModes;
    in.take();
    return group;
  }

  private boolean quantifierFollows() {
    return skipComment() ? quantifierFollows() : in.isAny("*+?{");
  }

  private Fragment quantified(Fragment body) {
    if (!quantifierFollows()) {
      return body;
    }
    boolean optional = in.syntax() == '?';
    Repetition times =
        switch (in.take()) {
          case '*' -> new Repetition(0, Fragment.UNBOUNDED);
          case '+' -> new Repetition(1, Fragment.UNBOUNDED);
          case '?' -> new Repetition(0, 1);
          default -> interval();
        };
    if (in.accept('?')) {
      // ICU finds no bound to the length of x??.
      Fragment lazy = times.lazy(body, registers);
      return optional ? new Fragment(Fragment.UNBOUNDED, lazy.link()) : lazy;
    }
    Fragment greedy = times.greedy(body, registers);
    return in.accept('+') ? Groups.atomic(greedy, registers) : greedy;
  }

  private Repetition interval() {
    if (!in.isAny(DIGITS)) {
      throw RegexError.INTERVAL.error();
    }
    int min = number();
    int max = !in.accept(',') ? min : in.isAny(DIGITS) ? number() : Fragment.UNBOUNDED;
    if (!in.accept('}')) {
      throw RegexError.INTERVAL.error();
    }
    if (max < min) {
      throw RegexError.MAX_BELOW_MIN.error();
    }
    return new Repetition(min, max);
  }

  private int number() {
    int value = 0;
    while (in.isAny(DIGITS)) {
      value = value * 10 + in.take() - '0';
      if (value >= Fragment.UNBOUNDED) {
        throw RegexError.NUMBER.error();
      }
    }
    return value;
  }
}
