package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.BinlogPosition;
import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.GtidSet;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.BinlogFiles;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Resets;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * Reads the binlog on the caller's thread. It chooses how to ask for a position, and first has the
 * server prove that its history is ours.
 */
public final class BinlogStream {
  /** MySQL's error for a binlog that it cannot send. */
  public static final int CANNOT_SEND = 1236;

  private final Upstream upstream;
  private final Resets resets;
  private final BinlogListener listener;
  private final Consumer<StreamProgress> observer;

  private BinlogStream(
      Upstream upstream,
      Resets resets,
      BinlogListener listener,
      Consumer<StreamProgress> observer) {
    this.upstream = upstream;
    this.resets = resets;
    this.listener = listener;
    this.observer = observer;
  }

  /**
   * Delivers every transaction after {@code start} until something fails; closing the upstream ends
   * it too. The observer is called after each {@link BinlogListener#progress}, which comes only
   * once the server's history is known to continue ours.
   *
   * @param resets counted before {@code start} was read, if that has not been streamed yet
   * @throws BrokenHistoryException if it does not
   */
  public static void follow(
      Upstream upstream,
      Position start,
      Resets resets,
      BinlogListener listener,
      Consumer<StreamProgress> observer)
      throws SQLException {
    BinlogStream stream = new BinlogStream(upstream, resets, listener, observer);
    try (Dump dump = new Dump(upstream)) {
      if (start instanceof FilePosition file) {
        stream.fromPlace(dump, file, file.place());
      } else if (start instanceof MariaPosition maria) {
        stream.onMariaDb(dump, maria);
      } else {
        stream.byGtids(dump, (GtidPosition) start);
      }
    } catch (IOException e) {
      throw UpstreamErrors.lost(upstream.endpoint(), e);
    }
  }

  private void fromPlace(Dump first, BinlogPosition start, Place place)
      throws SQLException, IOException {
    Place.Witness witness = place.witness();
    if (witness == null) {
      BinlogPosition adopted = Witnesses.adopt(first, start, place);
      try (Dump dump = insteadOf(first)) {
        resets.requireNoMoreAfter(dump.connection(), first.fileSecond());
        listener.begin();
        listener.commit(adopted);
        requestAndRun(dump, adopted, place);
      }
      return;
    }
    Witnesses.verify(first, place, witness);
    if (first.reached().equals(place.at())) {
      delivery(first, start, place.at()).runByOffset();
    } else {
      try (Dump dump = insteadOf(first)) {
        requestAndRun(dump, start, place);
      }
    }
  }

  private void requestAndRun(Dump dump, BinlogPosition start, Place place)
      throws SQLException, IOException {
    dump.request(DumpRequest.from(place.fileName(), place.at().offset()));
    dump.next(); // says which file this is
    delivery(dump, start, place.at()).runByOffset();
  }

  private void onMariaDb(Dump first, MariaPosition start) throws SQLException, IOException {
    Place place = start.place();
    if (place == null) {
      BinlogOffset end = Positions.binlogEnd(first.connection());
      Witnesses.verifyOnReplica(first, start);
      try (Dump dump = insteadOf(first)) {
        dump.request(DumpRequest.after(start));
        delivery(dump, start, end).run();
      }
    } else if (BinlogFiles.isPurged(first.connection(), place)) {
      // MariaDB refuses this if the purged files held a transaction that we lack.
      first.request(DumpRequest.after(start));
      delivery(first, start, place.at()).run();
    } else {
      fromPlace(first, start, place);
    }
  }

  private void byGtids(Dump first, GtidPosition start) throws SQLException, IOException {
    Connection connection = first.connection();
    GtidSet logged = start.executed().minus(Positions.purged(connection));
    Anchor anchor = Anchor.remembered(start, logged);
    Place place = start.place();
    if (anchor == null && place != null && !BinlogFiles.isPurged(connection, place)) {
      fromPlace(first, start, place);
      return;
    }
    Place end = Positions.endPlace(connection);
    BinlogOffset pastHeld = (place == null ? end : place).at();
    Shortcut shortcut = Shortcut.find(connection, start, end);
    if (anchor == null) {
      anchor = Anchor.choose(connection, logged, end.fileName(), shortcut != null);
    }
    if (anchor == null) {
      first.open(end.fileName());
      try (Dump dump = insteadOf(first)) {
        resets.requireNoMoreAfter(dump.connection(), first.fileSecond());
        dump.request(DumpRequest.outside(start.executed(), null));
        delivery(dump, start, pastHeld).run();
      }
      return;
    }
    first.request(DumpRequest.outside(anchor.removeFrom(start.executed()), null));
    Delivery delivery = delivery(first, start, pastHeld);
    delivery.passAnchor(anchor);
    if (delivery.anchorLength() <= Shortcut.WORTHWHILE_BYTES
        && (shortcut == null || !shortcut.isWorthwhileFrom(first.reached()))) {
      delivery.run();
      return;
    }
    GtidPosition anchored = (GtidPosition) delivery.position();
    try (Dump dump = insteadOf(first)) {
      dump.request(DumpRequest.outside(anchored.executed(), shortcut));
      delivery(dump, anchored, pastHeld).run();
    }
  }

  /** A new connection in place of one that has served as proof. */
  private Dump insteadOf(Dump used) throws SQLException, IOException {
    used.close();
    return new Dump(upstream);
  }

  private Delivery delivery(Dump dump, BinlogPosition start, BinlogOffset pastHeld) {
    return new Delivery(dump, start, pastHeld, listener, observer);
  }
}
