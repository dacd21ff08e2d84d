package io.mzmysql.sql.function.string;

import static io.mzmysql.sql.function.Registry.MANY;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.ExtendedHangul;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that compare strings under a collation. */
final class Searches {
  private static final MySqlType POSITION = Types.integer(10, false);
  private static final MySqlType LIST_POSITION = Types.integer(2, false);

  /** A last character, which keeps trailing spaces from being ignored. */
  private static final char SENTINEL = 'x';

  private Searches() {}

  static void register(Registry registry) {
    registry.add("LOCATE POSITION", 2, 3, a -> locate(a.integer(2), 1, 0));
    registry.add("INSTR", 2, a -> locate(a, 0, 1));
    registry.add(
        "STRCMP",
        2,
        a -> {
          requireDate(a, 0, 1);
          requireDate(a, 1, 0);
          a.unifyToCompare();
          Ordering order = Ordering.of(a.type(0));
          return a.returns(
              Types.integer(1, false),
              v -> (long) Integer.signum(order.compare(v.value(0), v.value(1))));
        });
    registry.add("FIELD", 2, MANY, Searches::field);
    registry.add("FIND_IN_SET", 2, Searches::findInSet);
  }

  private static Expression locate(Arguments a, int subject, int sought) {
    Collation collation = Collations.usable(Strings.follow(a, subject, sought));
    boolean byWeights = a.settings().dialect().locatesByWeights();
    if (byWeights && collation.isOfLanguage()) {
      throw SqlError.unsupported(a.name() + " under the collation " + collation + " on MySQL 9");
    }
    return a.returns(
        POSITION,
        v -> {
          String chars = Strings.get(v, subject);
          long position = v.size() > 2 ? v.integer(2) : 1;
          if (position < 1 || position > Strings.length(chars) + 1) {
            return 0L;
          }
          int found =
              indexOf(
                  chars,
                  Strings.get(v, sought),
                  Strings.advance(chars, 0, position - 1),
                  collation,
                  byWeights);
          return found < 0 ? 0L : chars.codePointCount(0, found) + 1L;
        });
  }

  private static int indexOf(
      String chars, String sought, int from, Collation collation, boolean byWeights) {
    if (collation.comparesCodes() || sought.isEmpty()) {
      return chars.indexOf(sought, from);
    }
    if (Strings.byteLength(sought, collation) == Strings.length(sought)
        && Strings.byteLength(chars, collation) == Strings.length(chars)) {
      return indexOfSingleBytes(chars, sought, from, collation);
    }
    return byWeights
        ? indexOfWeights(chars, sought, from, collation)
        : indexOfSameSize(chars, sought, from, collation);
  }

  private static int indexOfWeights(String chars, String sought, int from, Collation collation) {
    for (int start = from; start < chars.length(); start = chars.offsetByCodePoints(start, 1)) {
      if (collation.startsWith(chars, start, sought)) {
        return start;
      }
    }
    return -1;
  }

  /** Compares the sought string with each stretch that has as many bytes. */
  private static int indexOfSameSize(String chars, String sought, int from, Collation collation) {
    int bytes = Strings.byteLength(sought, collation);
    int end = from;
    int stretch = 0;
    for (int start = from; start < chars.length(); start = chars.offsetByCodePoints(start, 1)) {
      for (; stretch < bytes && end < chars.length(); end = chars.offsetByCodePoints(end, 1)) {
        stretch += bytesAt(chars, end, collation);
      }
      if (stretch == bytes && equalUnpadded(chars.substring(start, end), sought, collation)) {
        return start;
      }
      stretch -= bytesAt(chars, start, collation);
    }
    return -1;
  }

  private static int indexOfSingleBytes(
      String chars, String sought, int from, Collation collation) {
    for (int start = from; start + sought.length() <= chars.length(); start++) {
      int same = 0;
      while (same < sought.length()
          && collation.matches(chars.charAt(start + same), sought.charAt(same))) {
        same++;
      }
      if (same == sought.length()) {
        return start;
      }
    }
    return -1;
  }

  private static int bytesAt(String chars, int index, Collation collation) {
    return Strings.byteLength(Character.toString(chars.codePointAt(index)), collation);
  }

  private static boolean equalUnpadded(String a, String b, Collation collation) {
    return collation.comparesCodes()
        ? a.equals(b)
        : ExtendedHangul.equal(a + SENTINEL, b + SENTINEL, collation);
  }

  private static Expression field(Arguments a) {
    List<MySqlType> types = a.all().stream().map(Expression::type).toList();
    boolean strings = types.stream().noneMatch(Types::isNumber);
    if (strings && a.settings().dialect().isMariaDb()) {
      a.unifyToCompare();
    } else if (strings) {
      Collations.usable(Strings.follow(a, 0, IntStream.range(1, a.size()).toArray()));
    } else if (types.stream().allMatch(type -> Types.isNumber(type) && !type.isFloatingPoint())) {
      a.decimal();
    } else {
      a.real();
    }
    Ordering order = Ordering.of(a.type(0));
    return a.seesNulls()
        .nullable(false)
        .returns(
            LIST_POSITION,
            v -> {
              for (int i = 1; v.get(0) != null && i < v.size(); i++) {
                if (v.get(i) != null && order.same(v.value(0), v.value(i))) {
                  return (long) i;
                }
              }
              return 0L;
            });
  }

  private static Expression findInSet(Arguments a) {
    MySqlType list = a.type(1);
    // For a constant and a SET column, MySQL gives the position in the column's definition.
    boolean byDefinition = list.kind() == Kind.SET && a.get(0).constant();
    Collation collation = a.unifyToCompare();
    return a.returns(
        LIST_POSITION,
        v -> {
          String sought = Strings.get(v, 0);
          String members = Strings.get(v, 1);
          long found =
              members.isEmpty() ? 0 : position(sought, List.of(members.split(",", -1)), collation);
          return byDefinition && found > 0 ? position(sought, list.labels(), collation) : found;
        });
  }

  private static long position(String sought, List<String> members, Collation collation) {
    for (int i = 0; i < members.size(); i++) {
      if (equalUnpadded(members.get(i), sought, collation)) {
        return i + 1L;
      }
    }
    return 0;
  }

  /** MySQL wants a constant beside a date to be one, although it then compares them as text. */
  private static void requireDate(Arguments a, int date, int other) {
    Kind kind = a.type(date).kind();
    if (a.type(date).hasDate() && a.type(other).isText() && a.get(other).constant()) {
      a.convert(
          text ->
              Call.unary(
                  "text of a " + kind,
                  text,
                  text.type(),
                  false,
                  (value, frame) -> {
                    if (TemporalParser.dateTime((String) value) == null) {
                      throw new SqlError(
                          1525, "HY000", "Incorrect %s value: '%s'".formatted(kind, value));
                    }
                    return value;
                  }),
          other);
    }
  }
}
