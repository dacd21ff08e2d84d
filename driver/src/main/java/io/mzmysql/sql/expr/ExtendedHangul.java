package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.util.function.IntPredicate;

/**
 * The syllables of {@code euckr} whose second byte is a Latin letter. Under {@code euckr_korean_ci}
 * MySQL's comparisons and indexes take that letter as a capital, and its sorts and hash joins take
 * it as it is. Only what comes out alike both ways has an answer.
 */
public final class ExtendedHangul {
  private ExtendedHangul() {}

  public static boolean isAmbiguousUnder(Collation collation) {
    return collation.characterSet() == CharacterSet.EUCKR && !collation.comparesCodes();
  }

  /** Whether text holds one, so that an index has its equals in more than one place. */
  public static boolean isIn(String text) {
    return hasSecondByte(text, Character::isLetter);
  }

  /** Refuses to make a key of text that has two. */
  static void requireOneKey(String text, Collation collation) {
    if (isAmbiguousUnder(collation) && hasSecondByte(text, Character::isLowerCase)) {
      throw refusal(collation);
    }
  }

  /** Refuses two strings that are in another order with capitals. */
  static void requireOneOrder(String a, String b, Collation collation) {
    if (isAmbiguousUnder(collation)
        && Integer.signum(collation.compare(a, b)) != Integer.signum(asCapitals(a, b, collation))) {
      throw refusal(collation);
    }
  }

  /** Whether two strings are equal; refuses if they are so only with capitals. */
  public static boolean equal(String a, String b, Collation collation) {
    boolean equal = collation.compare(a, b) == 0;
    if (!equal && isAmbiguousUnder(collation) && asCapitals(a, b, collation) == 0) {
      throw refusal(collation);
    }
    return equal;
  }

  private static int asCapitals(String a, String b, Collation collation) {
    return collation.compare(withCapitals(a), withCapitals(b));
  }

  private static String withCapitals(String text) {
    byte[] bytes = CharacterSet.EUCKR.encode(text);
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = bytes[at] < 0 ? bytes[at] : (byte) Character.toUpperCase(bytes[at]);
    }
    return CharacterSet.EUCKR.decode(bytes);
  }

  private static boolean hasSecondByte(String text, IntPredicate wanted) {
    byte[] bytes = CharacterSet.EUCKR.encode(text);
    for (int at = 0; at + 1 < bytes.length; at += bytes[at] < 0 ? 2 : 1) {
      if (bytes[at] < 0 && bytes[at + 1] >= 0 && wanted.test(bytes[at + 1])) {
        return true;
      }
    }
    return false;
  }

  private static SqlError refusal(Collation collation) {
    return SqlError.unsupported(
        "this comparison of Hangul past KS X 1001 under %s, as opposed to euckr_bin"
            .formatted(collation));
  }
}
