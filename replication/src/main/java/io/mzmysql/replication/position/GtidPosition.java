package io.mzmysql.replication.position;

import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A position on a server with GTIDs.
 *
 * @param last the last streamed transaction. Reading it again tells a server that was reset, and
 *     has counted past {@code executed}, from the server that we followed.
 */
public record GtidPosition(GtidSet executed, @Nullable Gtid last) implements Position {
  private static final String KIND = "gtid";

  public static GtidPosition parse(String gtidSet) {
    return new GtidPosition(GtidSet.parse(gtidSet), null);
  }

  static GtidPosition decode(String encoded) {
    String[] fields = encoded.split(" ", -1);
    if (!fields[0].equals(KIND)) {
      throw new IllegalArgumentException("Unknown kind of position: " + fields[0]);
    }
    Gtid last = null;
    if (fields.length > 2) {
      last =
          new Gtid(
              new GtidOrigin(UUID.fromString(fields[2]), fields[3]),
              Long.parseLong(fields[4]),
              Long.parseLong(fields[5]),
              Long.parseLong(fields[6]));
    }
    return new GtidPosition(GtidSet.parse(fields[1]), last);
  }

  public GtidPosition after(Gtid transaction) {
    return new GtidPosition(executed.plus(transaction.origin(), transaction.number()), transaction);
  }

  @Override
  public boolean includes(Position other) {
    return executed.containsAll(((GtidPosition) other).executed);
  }

  @Override
  public long transactionsBehind(Position other) {
    return ((GtidPosition) other).executed.minus(executed).size();
  }

  @Override
  public long transactionCount() {
    return executed.size();
  }

  @Override
  public long commitMicros() {
    return last == null ? 0 : last.commitMicros();
  }

  @Override
  public String encode() {
    StringJoiner fields = new StringJoiner(" ").add(KIND).add(executed.toString());
    if (last != null) {
      fields
          .add(last.origin().server().toString())
          .add(last.origin().tag())
          .add(Long.toString(last.number()))
          .add(Long.toString(last.commitMicros()))
          .add(Long.toString(last.originalCommitMicros()));
    }
    return fields.toString();
  }

  @Override
  public String toString() {
    return executed.toString();
  }
}
