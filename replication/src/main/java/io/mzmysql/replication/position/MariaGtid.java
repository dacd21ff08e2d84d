package io.mzmysql.replication.position;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * MariaDB's name of a transaction: {@code domain-server-sequence}.
 *
 * @param sequence unsigned, since a session may set it to any number of 64 bits
 */
public record MariaGtid(long domain, long server, long sequence) {
  private static final Pattern TEXT = Pattern.compile("(\\d{1,10})-(\\d{1,10})-(\\d{1,20})");

  /**
   * Reads a comma list, with any spacing.
   *
   * @throws IllegalArgumentException if the text is not one
   */
  public static List<MariaGtid> parseAll(String text) {
    return Arrays.stream(text.split(","))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .map(MariaGtid::parse)
        .toList();
  }

  private static MariaGtid parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches() || new BigInteger(parts.group(3)).bitLength() > Long.SIZE) {
      throw new IllegalArgumentException(
          "Malformed GTID: the server is MariaDB, so write it as @@last_gtid shows it, like 0-1-5.");
    }
    return new MariaGtid(
        Long.parseLong(parts.group(1)),
        Long.parseLong(parts.group(2)),
        Long.parseUnsignedLong(parts.group(3)));
  }

  public static MariaGtid of(Gtid transaction) {
    UUID origin = transaction.origin().server();
    return new MariaGtid(
        origin.getMostSignificantBits(), origin.getLeastSignificantBits(), transaction.number());
  }

  /** The domain and the server, in the form that a MySQL server's UUID has. */
  public GtidOrigin origin() {
    return new GtidOrigin(new UUID(domain, server), "");
  }

  /** By how many transactions it follows the one of a sequence number. A count ends at 2^63 - 1. */
  public long leadOver(long other) {
    if (Long.compareUnsigned(sequence, other) <= 0) {
      return 0;
    }
    return sequence - other < 0 ? Long.MAX_VALUE : sequence - other;
  }

  boolean hasOriginOf(MariaGtid other) {
    return domain == other.domain && server == other.server;
  }

  @Override
  public String toString() {
    return domain + "-" + server + "-" + Long.toUnsignedString(sequence);
  }
}
