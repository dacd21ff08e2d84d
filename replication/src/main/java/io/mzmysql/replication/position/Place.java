package io.mzmysql.replication.position;

import org.jspecify.annotations.Nullable;

/**
 * A place in one server's binlog that has all of a position's transactions before it, and only
 * those.
 *
 * @param witness null until the file has been read
 */
public record Place(String fileName, BinlogOffset at, @Nullable Witness witness) {
  /**
   * An event before the place, in its file. Reading it again tells that file from a later one of
   * the same name.
   *
   * @param fileSecond when the file was begun, in epoch seconds; 0 in a form stored without it
   */
  public record Witness(long offset, int checksum, long fileSecond) {
    /** Whether an event that was read again is this one. */
    public boolean matches(Witness seen) {
      return equals(fileSecond == 0 ? new Witness(seen.offset, seen.checksum, 0) : seen);
    }
  }

  private static final String SEPARATOR = " @ ";
  private static final long FILE_STEP = 1_000_000_000_000L;

  public static Place of(String fileName, long offset) {
    return new Place(fileName, BinlogOffset.of(fileName, offset), null);
  }

  public boolean reaches(Place other) {
    return at.reaches(other.at);
  }

  /** A number that rises with the place: 3000000001234 for offset 1234 in file 3. */
  public long number() {
    return at.file() * FILE_STEP + at.offset();
  }

  /** What follows the other fields of a stored position. */
  static String encode(@Nullable Place place) {
    if (place == null) {
      return "";
    }
    Witness seen = place.witness == null ? new Witness(0, 0, 0) : place.witness;
    return SEPARATOR
        + String.join(
            " ",
            Long.toString(place.at.offset()),
            Long.toString(seen.offset),
            seen.checksum + "/" + seen.fileSecond,
            place.fileName);
  }

  /** The fields of a stored position that come before its place. */
  static String[] fieldsBefore(String position) {
    return position.split(SEPARATOR, 2)[0].split(" ", -1);
  }

  static @Nullable Place decode(String position) {
    String[] parts = position.split(SEPARATOR, 2);
    if (parts.length == 1) {
      return null;
    }
    String[] fields = parts[1].split(" ", 4);
    long witness = Long.parseLong(fields[1]);
    String[] marks = (fields[2] + "/0").split("/", -1);
    return new Place(
        fields[3],
        BinlogOffset.of(fields[3], Long.parseLong(fields[0])),
        witness == 0
            ? null
            : new Witness(witness, Integer.parseInt(marks[0]), Long.parseLong(marks[1])));
  }

  @Override
  public String toString() {
    return fileName + ":" + at.offset();
  }
}
