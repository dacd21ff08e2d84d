package io.mzmysql.sql.function.string;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.CodePoints;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Values;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets one body serve text and binary strings, which it sees as one char for each byte. */
final class Strings {
  /** No server allows less in practice, so smaller results need not ask for its limit. */
  private static final long ALWAYS_ALLOWED_BYTES = 1 << 20;

  private Strings() {}

  static String get(Values values, int position) {
    return chars(values.value(position));
  }

  static String chars(Object string) {
    return string instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : (String) string;
  }

  /** A call that gives a string of a collation. As in MySQL, every such call is nullable. */
  static Expression returning(
      Arguments a, long characters, Collation collation, Function<Values, @Nullable String> body) {
    return a.nullable()
        .returns(Types.string(characters, collation), v -> value(body.apply(v), collation));
  }

  /** A call that makes up text in the connection's collation. */
  static Expression returningNew(
      Arguments a, long characters, Function<Values, @Nullable String> body) {
    return returning(a, characters, a.settings().collation(), body);
  }

  static @Nullable Object value(@Nullable String chars, Collation collation) {
    return chars != null && collation.isBinary() ? chars.getBytes(ISO_8859_1) : chars;
  }

  /** Makes the subject a string and converts the others to its collation, which it returns. */
  static Collation follow(Arguments a, int subject, int... others) {
    Collation collation = a.unify(subject);
    var derived = new Collations.Derived(collation, Coercibility.COERCIBLE);
    a.convert(other -> Conversions.string(requireConvertible(other, collation), derived), others);
    return collation;
  }

  static int length(String chars) {
    return chars.codePointCount(0, chars.length());
  }

  /** The index after so many characters from an index, or the end of the string. */
  static int advance(String chars, int from, long characters) {
    return characters >= chars.codePointCount(from, chars.length())
        ? chars.length()
        : chars.offsetByCodePoints(from, (int) characters);
  }

  /** The value of a count argument if it is known, for sizing a result's type. */
  static long knownCount(Arguments a, int position, long otherwise) {
    return position < a.size() && a.known(position) instanceof Long count
        ? Math.max(0, Math.min(count, Integer.MAX_VALUE))
        : otherwise;
  }

  /** Whether a result is within max_allowed_packet; MySQL gives NULL for one that is not. */
  static boolean fits(double bytes, Values values) {
    if (bytes <= ALWAYS_ALLOWED_BYTES) {
      return true;
    }
    Object limit = values.frame().session().systemVariable("max_allowed_packet", false).value();
    return limit instanceof Long allowed && bytes <= allowed;
  }

  static int byteLength(String chars, Collation collation) {
    if (collation.characterSet() == CharacterSet.UTF8MB4) {
      return CodePoints.utf8Length(chars);
    }
    return collation.isBinary() ? chars.length() : collation.characterSet().encode(chars).length;
  }

  private static Expression requireConvertible(Expression string, Collation collation) {
    CharacterSet set = collation.characterSet();
    if (string instanceof Literal literal
        && literal.value() instanceof String text
        && !set.holds(string.type().characterSet().toUnicode(text))) {
      throw new SqlError(
          3854,
          "HY000",
          "Cannot convert a string from " + string.type().characterSet() + " to " + set);
    }
    return string;
  }
}
