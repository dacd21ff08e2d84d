package io.mzmysql.replication.lexer;

import java.math.BigInteger;
import java.util.HexFormat;

/**
 * One token.
 *
 * @param text what the token stands for, as described for each {@link Kind}
 * @param keyword what a keyword or symbol is matched against: a word in upper case, a symbol as it
 *     is, and empty for all else, also for a word that a dot makes a plain name
 * @param mariaDb whether MariaDB decides which words are reserved
 * @param start the offset of its first character in the statement
 * @param end the offset after its last character
 */
public record Token(Kind kind, String text, String keyword, boolean mariaDb, int start, int end) {
  /** The kinds of token. */
  public enum Kind {
    /** A keyword or an unquoted name, as typed. */
    WORD,
    /** A name in backticks, or in double quotes under ANSI_QUOTES; the text is the name. */
    QUOTED_NAME,
    /** A string; the text has its escapes resolved. */
    STRING,
    /** The character set before a literal, in lower case: {@code _latin1}, or the N of N'x'. */
    INTRODUCER,
    INTEGER,
    /** A number with a point and no exponent. */
    DECIMAL,
    /** A number with an exponent. */
    FLOAT,
    /** {@code 0x41} or {@code x'41'}; the text is the digits. */
    HEX,
    /** {@code 0b10} or {@code b'10'}; the text is the digits. */
    BITS,
    /** {@code @name}; the text is the name. */
    USER_VARIABLE,
    /** {@code @@name} or {@code @@scope.name}; the text is what follows the {@code @@}. */
    SYSTEM_VARIABLE,
    /** {@code ?}. */
    PARAMETER,
    /** An operator or punctuation. */
    SYMBOL,
    END
  }

  /** Whether this is the given symbol or upper-case keyword. */
  public boolean is(String symbolOrKeyword) {
    return keyword.equals(symbolOrKeyword);
  }

  /** Whether this can be a name: quoted, or a word that is not reserved. */
  public boolean isName() {
    return kind == Kind.QUOTED_NAME
        || (kind == Kind.WORD && !ReservedWords.contains(keyword, mariaDb));
  }

  /** The bytes of a HEX or BITS literal. */
  public byte[] bytes() {
    if (kind == Kind.HEX) {
      return HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text);
    }
    byte[] bytes = new byte[(text.length() + 7) / 8];
    byte[] value = new BigInteger("0" + text, 2).toByteArray();
    int length = Math.min(bytes.length, value.length);
    System.arraycopy(value, value.length - length, bytes, bytes.length - length, length);
    return bytes;
  }
}
