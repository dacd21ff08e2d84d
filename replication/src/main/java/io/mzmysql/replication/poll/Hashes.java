package io.mzmysql.replication.poll;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.types.MySqlType;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the SQL with which the server hashes rows and sums the hashes. */
final class Hashes {
  /** A longer string might exceed the least {@code max_allowed_packet}, and turn into NULL. */
  private static final int SHORT_STRING = 255;

  private static final int HEX_DIGITS = Checksum.BITS / 4;

  private Hashes() {}

  /** The hash of the values that the mirror stores. It names no excluded column. */
  static String ofRow(TableLayout layout) {
    return of(layout.columns().stream().map(Hashes::encode));
  }

  /** The hash of some expressions' text, for the dictionary. */
  static String ofTexts(Stream<String> expressions) {
    return of(expressions.map(Hashes::bytes));
  }

  /** The statement for the checksum of some rows. */
  static String total(String hash, String from) {
    return "SELECT %s FROM (SELECT %s h%s) hashes".formatted(checksum("h"), hash, from);
  }

  /** The statement for numbered checksums. MySQL cannot group by the subqueries of JSON's types. */
  static String totals(String number, String hash, String from) {
    return "SELECT n, %s FROM (SELECT %s n, %s h%s) hashes GROUP BY n"
        .formatted(checksum("h"), number, hash, from);
  }

  /** The select list that gives a {@link Checksum}. */
  static String checksum(String hash) {
    return "COUNT(*), IFNULL(SUM(%s) %% %d, 0)".formatted(hash, 1L << Checksum.BITS);
  }

  /** SHA-2, since CRC-32 is linear, and MD5 and SHA-1 are gone from MySQL 9.6. */
  private static String of(Stream<String> parts) {
    return "CAST(CONV(LEFT(SHA2(CONCAT_WS(',', ''%s), 256), %d), 16, 10) AS UNSIGNED)"
        .formatted(parts.map(part -> ", " + part).collect(Collectors.joining()), HEX_DIGITS);
  }

  /** Bytes, so that no collation counts, from which the value and its end can be told. */
  private static String encode(MirroredColumn column) {
    MySqlType type = column.upstream().type();
    String name = Quote.name(column.name());
    String value = column.upstream().selectExpression(name);
    boolean isLong =
        switch (type.kind()) {
          case TEXT, BLOB, JSON, GEOMETRY, VECTOR -> true;
          case CHAR, VARCHAR, BINARY, VARBINARY -> type.precision() > SHORT_STRING;
          default -> false;
        };
    if (isLong) {
      return bytes("SHA2(" + (type.kind() == MySqlType.Kind.JSON ? value : name) + ", 256)");
    }
    return !type.isLabelled() && (type.isText() || type.isBinary())
        ? "IFNULL(LENGTH(%1$s), -1), CAST(%1$s AS BINARY)".formatted(value)
        : bytes(value);
  }

  private static String bytes(String expression) {
    return "IFNULL(CAST(" + expression + " AS BINARY), 'N')";
  }
}
