package io.mzmysql.replication.position;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A position on MySQL whose transactions may have no GTID: a file and an offset.
 *
 * @param gtids those that lie before it, for when GTIDs are turned on; null if they are not known
 */
public record FilePosition(Place place, @Nullable GtidSet gtids, long commitMicros)
    implements BinlogPosition {
  static final String KIND = "file";
  private static final String UNKNOWN = "?";

  static FilePosition decode(String encoded) {
    String[] fields = Place.fieldsBefore(encoded);
    return new FilePosition(
        requireNonNull(Place.decode(encoded)),
        fields[1].equals(UNKNOWN) ? null : GtidSet.parse(fields[1]),
        Long.parseLong(fields[2]));
  }

  @Override
  public FilePosition at(Place other) {
    return new FilePosition(other, gtids, commitMicros);
  }

  @Override
  public FilePosition after(Gtid transaction, @Nullable Place end) {
    return new FilePosition(
        requireNonNull(end),
        gtids == null || transaction.isAnonymous()
            ? gtids
            : gtids.plus(transaction.origin(), transaction.number()),
        transaction.commitMicros());
  }

  @Override
  public boolean includes(Position other) {
    if (other instanceof GtidPosition wanted) {
      return gtids != null && gtids.containsAll(wanted.executed());
    }
    return other instanceof FilePosition file && place.reaches(file.place);
  }

  /** Offsets do not tell how many. */
  @Override
  public long transactionsBehind(Position other) {
    return includes(other) ? 0 : 1;
  }

  @Override
  public long transactionCount() {
    return place.number();
  }

  @Override
  public String encode() {
    return KIND
        + " "
        + (gtids == null ? UNKNOWN : gtids)
        + " "
        + commitMicros
        + Place.encode(place);
  }

  @Override
  public String toString() {
    return place.toString();
  }
}
