package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.BinlogPosition;
import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.MariaGtid;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Positions;
import java.io.IOException;
import java.sql.SQLException;

/** Checks that the server's binlog is the one that a position came from, by reading some again. */
final class Witnesses {
  /** Enough for a small transaction, whose last event has an id that no other has. */
  private static final int MOST_EVENTS_TO_ADOPT_FROM = 32;

  /** The other bits of a list's first field are flags. */
  private static final long GTID_COUNT = (1 << 28) - 1;

  private Witnesses() {}

  /** Reads the place's witness again. The dump is left just after it. */
  static void verify(Dump dump, Place place, Place.Witness witness)
      throws SQLException, IOException {
    dump.request(DumpRequest.from(place.fileName(), witness.offset()));
    boolean same;
    try {
      int type;
      do {
        type = dump.next();
      } while (!dump.isLogged() || type == EventHeader.START_ENCRYPTION);
      same = witness.matches(dump.witness());
    } catch (SQLException e) {
      rethrowUnlessUnsendable(e);
      same = false;
    } catch (UnreadableEventException noEventStartsThere) {
      same = false;
    }
    if (!same) {
      throw BrokenHistoryException.reset(place + " now names another transaction");
    }
  }

  /** Gives a position that was never streamed a witness from the start of its file. */
  static BinlogPosition adopt(Dump dump, BinlogPosition position, Place place)
      throws SQLException, IOException {
    dump.open(place.fileName());
    BinlogPosition adopted = position;
    for (int type = 0;
        type != EventHeader.XID
            && type != EventHeader.TRANSACTION_PAYLOAD
            && dump.eventsRead() < MOST_EVENTS_TO_ADOPT_FROM
            && !dump.reached().reaches(place.at()); ) {
      type = dump.next();
      if (type == EventHeader.MARIADB_GTID && adopted instanceof MariaPosition maria) {
        adopted = maria.knownBy(readMariaGtid(dump));
      }
      if (dump.isWitness()) {
        adopted = adopted.at(new Place(place.fileName(), place.at(), dump.witness()));
      }
    }
    return adopted;
  }

  /** Has another MariaDB server send a transaction of the position, and compares its time. */
  static void verifyOnReplica(Dump dump, MariaPosition position) throws SQLException, IOException {
    Gtid known = position.last();
    if (known == null) {
      throw BrokenHistoryException.reset("the mirror knows no transaction to recognise it by");
    }
    MariaGtid name = MariaGtid.of(known);
    BinlogOffset end = Positions.binlogEnd(dump.connection());
    dump.request(DumpRequest.after(position.before(name)));
    try {
      while (!dump.reached().reaches(end)) {
        if (dump.next() == EventHeader.MARIADB_GTID) {
          Gtid seen = readMariaGtid(dump);
          if (MariaGtid.of(seen).equals(name)
              && seen.originalCommitMicros() == known.originalCommitMicros()) {
            return;
          }
        }
      }
    } catch (SQLException e) {
      rethrowUnlessUnsendable(e);
    }
    throw BrokenHistoryException.reset(name + " now names another transaction, or none");
  }

  /**
   * Checks one of MariaDB's lists of the last transaction that it has sent or passed over for each
   * server. Asked for what follows a GTID, it passes over all that its own binlog has before that,
   * such as a write that was made on a replica.
   */
  static void requireHeld(Cursor list, MariaPosition position) throws BrokenHistoryException {
    for (long left = list.unsigned(4) & GTID_COUNT; left > 0; left--) {
      MariaGtid passed = new MariaGtid(list.unsigned(4), list.unsigned(4), list.unsigned(8));
      if (!position.holds(passed)) {
        throw new BrokenHistoryException(
            "MariaDB has the transaction %s, which the server that was mirrored never had."
                .formatted(passed));
      }
    }
  }

  /** Reads the current event and the next. */
  private static Gtid readMariaGtid(Dump dump) throws SQLException, IOException {
    MariaGtidEvent opening = MariaGtidEvent.read(dump.event);
    if (dump.next() == EventHeader.GTID_LIST) {
      dump.next(); // the sender puts one here if the GTID that was asked for is not in its binlog
    }
    return opening.followedBy(dump.event.data, dump.event.at);
  }

  private static void rethrowUnlessUnsendable(SQLException e) throws SQLException {
    if (e.getErrorCode() != BinlogStream.CANNOT_SEND) {
      throw e;
    }
  }
}
