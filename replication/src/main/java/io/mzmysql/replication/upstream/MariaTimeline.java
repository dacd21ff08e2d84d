package io.mzmysql.replication.upstream;

import io.mzmysql.replication.position.MariaGtid;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;

/**
 * MariaDB, which tells the place up to which its binlog is visible, also inside a snapshot. It
 * counts an XA COMMIT before its rows show, so a reader of rows must wait for those as well.
 *
 * @param needsGtids whether positions must have them, which may cost MariaDB the reading of a file
 */
public record MariaTimeline(boolean needsGtids) implements Timeline {
  private static final String NOT_FOUND = "?";

  /** Inside a transaction WITH CONSISTENT SNAPSHOT, this is the snapshot's position. */
  @Override
  public MariaPosition visible(Connection connection) throws SQLException {
    Place place = visiblePlace(connection);
    MariaPosition position =
        needsGtids
            ? MariaPosition.parse(gtidsBefore(connection, place)).withState(state(connection))
            : MariaPosition.parse("");
    return position.at(place);
  }

  @Override
  public boolean awaitVisible(Connection connection, Position position) throws SQLException {
    Place known = ((MariaPosition) position).place();
    Place wanted = known != null ? known : Positions.endPlace(connection);
    Patience patience = new Patience();
    while (!visiblePlace(connection).reaches(wanted)) {
      if (!patience.pause()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean isStillAt(Connection connection, Position position) throws SQLException {
    return position.includes(head(connection).executed());
  }

  @Override
  public Head head(Connection connection) throws SQLException {
    MariaPosition logged = MariaPosition.parse(loggedGtids(connection));
    Place end = Positions.endPlace(connection);
    return new Head(logged.at(end), end.at());
  }

  /** How many transactions the server lacks of those that lead up to the position. */
  static long lacked(Connection connection, MariaPosition position) throws SQLException {
    return position.lackedBy(state(connection));
  }

  /** The last transaction of each server in each domain. */
  private static List<MariaGtid> state(Connection connection) throws SQLException {
    return MariaGtid.parseAll(Queries.value(connection, "SELECT @@global.gtid_binlog_state"));
  }

  /** The position up to which the binlog has been purged. */
  static MariaPosition purged(Connection connection) throws SQLException {
    return MariaPosition.parse(gtidsBefore(connection, BinlogFiles.beginning(connection)));
  }

  private static Place visiblePlace(Connection connection) throws SQLException {
    List<List<String>> rows = Queries.rows(connection, "SHOW STATUS LIKE 'Binlog\\_snapshot\\_%'");
    return Place.of(rows.get(0).get(1), Long.parseLong(rows.get(1).get(1)));
  }

  static String loggedGtids(Connection connection) throws SQLException {
    return Queries.value(connection, "SELECT @@global.gtid_binlog_pos");
  }

  private static String gtidsBefore(Connection connection, Place place) throws SQLException {
    String logged = loggedGtids(connection);
    if (place.reaches(Positions.endPlace(connection))) {
      return logged;
    }
    String found =
        Queries.value(
            connection,
            "SELECT IFNULL(BINLOG_GTID_POS(?, " + place.at().offset() + "), ?)",
            place.fileName(),
            NOT_FOUND);
    if (found.equals(NOT_FOUND)) {
      throw new SQLTransientException(
          "MariaDB cannot read its binlog up to " + place + ".", UpstreamErrors.LINK_FAILURE);
    }
    return found;
  }
}
