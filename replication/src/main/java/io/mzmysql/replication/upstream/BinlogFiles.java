package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Place;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Looks for a place among the server's binlog files. */
public final class BinlogFiles {
  private BinlogFiles() {}

  /**
   * Whether the file of a place on this server has been purged.
   *
   * @throws BrokenHistoryException if the place is missing for another reason
   */
  public static boolean isPurged(Connection connection, Place place) throws SQLException {
    List<Place> ends = ends(connection);
    if (ends.get(0).at().file() > place.at().file()) {
      return true;
    }
    if (ends.stream()
        .noneMatch(end -> end.fileName().equals(place.fileName()) && end.reaches(place))) {
      throw BrokenHistoryException.reset("its binlog no longer reaches " + place);
    }
    return false;
  }

  /** The end of each file, the oldest first. */
  public static List<Place> ends(Connection connection) throws SQLException {
    return Queries.rows(connection, "SHOW BINARY LOGS").stream()
        .map(file -> Place.of(file.get(0), Long.parseLong(file.get(1))))
        .toList();
  }

  /** The start of the oldest file. */
  static Place beginning(Connection connection) throws SQLException {
    return Place.of(Queries.value(connection, "SHOW BINARY LOGS"), BinlogOffset.FIRST_EVENT);
  }
}
