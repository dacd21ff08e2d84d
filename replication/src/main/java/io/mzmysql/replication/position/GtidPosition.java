package io.mzmysql.replication.position;

import org.jspecify.annotations.Nullable;

/**
 * A position on MySQL with GTIDs on.
 *
 * @param last the last streamed transaction. Reading it again tells a server that was reset, and
 *     has counted past {@code executed}, from the server that we followed.
 * @param place serves when that transaction is in no binlog, and when GTIDs are turned off
 */
public record GtidPosition(GtidSet executed, @Nullable Gtid last, @Nullable Place place)
    implements BinlogPosition {
  static final String KIND = "gtid";

  public static GtidPosition parse(String gtidSet) {
    return new GtidPosition(GtidSet.parse(gtidSet), null, null);
  }

  static GtidPosition decode(String encoded) {
    String[] fields = Place.fieldsBefore(encoded);
    return new GtidPosition(GtidSet.parse(fields[1]), Gtid.decode(fields), Place.decode(encoded));
  }

  @Override
  public GtidPosition at(Place other) {
    return new GtidPosition(executed, last, other);
  }

  @Override
  public GtidPosition after(Gtid transaction, @Nullable Place end) {
    return new GtidPosition(
        executed.plus(transaction.origin(), transaction.number()), transaction, end);
  }

  @Override
  public boolean includes(Position other) {
    return other instanceof GtidPosition gtids && executed.containsAll(gtids.executed);
  }

  @Override
  public long transactionsBehind(Position other) {
    return other instanceof GtidPosition gtids ? gtids.executed.minus(executed).size() : 1;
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
  public String gtidText() {
    return toString();
  }

  @Override
  public String encode() {
    return KIND + " " + executed + Gtid.encode(last) + Place.encode(place);
  }

  @Override
  public String toString() {
    return executed.toString();
  }
}
