package io.mzmysql.sql.function.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a set in brackets. Between two sets, {@code -} and {@code &} bind as tightly as a union;
 * {@code --} and {@code &&} bind less. Case is folded next, and {@code ^} applies last.
 */
final class SetParser {
  private static final Pattern POSIX_NAME = Pattern.compile("(\\^?)([^:]+):]");

  /** What was read last, which decides what a dash or an ampersand means. */
  private enum Last {
    START,
    LITERAL,
    RANGE,
    SET,
    OPERATOR
  }

  private final PatternScanner in;
  private Last last = Last.START;
  private int lastLiteral = -1;

  /** The members since the last operator. */
  private final List<IntPredicate> members = new ArrayList<>();

  /** The left sides of the operators that wait for their right sides. */
  private @Nullable Pending tight;

  private @Nullable Pending loose;

  private record Pending(IntPredicate left, BinaryOperator<IntPredicate> operator) {}

  private SetParser(PatternScanner in) {
    this.in = in;
  }

  /** Reads from after the opening bracket. */
  static IntPredicate parse(PatternScanner in) {
    if (in.syntax() == ':') {
      Matcher posix = POSIX_NAME.matcher(in.rest());
      if (posix.lookingAt()) {
        IntPredicate named = property(posix.group(2), !posix.group(1).isEmpty(), in);
        posix.group().codePoints().forEach(each -> in.take());
        in.take();
        return folded(named, in);
      }
    }
    boolean negated = in.accept('^');
    IntPredicate set = folded(new SetParser(in).body(), in);
    return negated ? set.negate() : set;
  }

  /** Reads what follows a backslash if it names a class, such as {@code d} or {@code p{Lu}}. */
  static @Nullable IntPredicate classEscape(PatternScanner in) {
    if (!in.isAny("dDhHsSvVwWpP")) {
      return null;
    }
    int letter = in.take();
    boolean negated = Character.isUpperCase(letter);
    if (letter == 'p' || letter == 'P') {
      return property(in.braced(), negated, in);
    }
    IntPredicate set = CharacterClasses.ofEscape(Character.toLowerCase(letter));
    return negated ? set.negate() : set;
  }

  private static IntPredicate property(String name, boolean negated, PatternScanner in) {
    IntPredicate set = folded(CharacterClasses.named(name), in);
    return negated ? set.negate() : set;
  }

  private static IntPredicate folded(IntPredicate set, PatternScanner in) {
    return in.hasMode('i') ? CaseFolding.closure(set) : set;
  }

  private IntPredicate body() {
    do {
      item();
    } while (last == Last.OPERATOR || !in.accept(']'));
    return looseResult();
  }

  private void item() {
    if (in.syntax() == PatternScanner.END) {
      throw RegexError.BRACKET.error();
    } else if (last == Last.OPERATOR && in.syntax() == ']') {
      throw RegexError.SYNTAX.error();
    } else if (in.accept('[')) {
      nested(IntPredicate::or);
    } else if (in.accept('\\')) {
      escape();
    } else if (last != Last.OPERATOR && in.isAny("-&")) {
      sign((char) in.take());
    } else {
      literal(in.take());
    }
  }

  private void escape() {
    Last kind = in.isAny("pP") ? Last.SET : Last.RANGE;
    IntPredicate named = classEscape(in);
    if (named == null) {
      literal(escapedCharacter());
    } else {
      members.add(named);
      last = kind;
    }
  }

  private int escapedCharacter() {
    return in.accept('N') ? CharacterClasses.character(in.braced()) : in.take();
  }

  private void sign(char sign) {
    BinaryOperator<IntPredicate> operator =
        sign == '-' ? (a, b) -> a.and(b.negate()) : IntPredicate::and;
    if (in.accept(sign)) {
      if (last == Last.START) {
        throw RegexError.SYNTAX.error();
      }
      loose = new Pending(looseResult(), operator);
      last = Last.OPERATOR;
    } else if (last == Last.SET && in.accept('[')) {
      nested(operator);
    } else if (sign == '-' && last == Last.LITERAL && !in.isAny("[]")) {
      range();
    } else {
      members.add(c -> c == sign);
      last = Last.LITERAL;
    }
  }

  private void range() {
    boolean escaped = in.accept('\\');
    if (escaped && in.isAny("sSwWdD")) {
      throw RegexError.SYNTAX.error();
    }
    int from = lastLiteral;
    int to = escaped ? escapedCharacter() : in.take();
    if (from < 0 || from > to) {
      throw RegexError.RANGE.error();
    }
    members.add(c -> c >= from && c <= to);
    last = Last.RANGE;
  }

  private void literal(int character) {
    if (tight != null) {
      members.add(tightResult());
    }
    members.add(c -> c == character);
    lastLiteral = character;
    last = Last.LITERAL;
  }

  private void nested(BinaryOperator<IntPredicate> operator) {
    tight = new Pending(tightResult(), operator);
    members.add(parse(in));
    last = Last.SET;
  }

  private IntPredicate tightResult() {
    List<IntPredicate> all = List.copyOf(members);
    IntPredicate union = c -> all.stream().anyMatch(member -> member.test(c));
    IntPredicate result = tight == null ? union : tight.operator.apply(tight.left, union);
    members.clear();
    tight = null;
    return result;
  }

  private IntPredicate looseResult() {
    IntPredicate right = tightResult();
    return loose == null ? right : loose.operator.apply(loose.left, right);
  }
}
