package io.mzmysql.replication.binlog;

import io.mzmysql.replication.binlog.XaEvents.Step;
import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.upstream.BinlogFiles;
import io.mzmysql.replication.upstream.PreparedXa;
import io.mzmysql.replication.upstream.Timeline;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells when a SELECT sees all the rows before a position. Safe for any thread.
 *
 * <p>The {@link Timeline} knows that, except for MariaDB's XA COMMIT, which counts as visible once
 * it is logged. The transaction is listed as prepared until its rows show, just like an idle one.
 * Its last event in the binlog tells the two apart.
 */
public final class Visibility {
  private static final BinlogOffset BEGINNING = new BinlogOffset(0, 0);

  private final XaEvents events;

  /** The transactions that were last found idle, with the binlog read up to {@link #searched}. */
  private Set<String> idle = Set.of();

  private BinlogOffset searched = BEGINNING;

  public Visibility(Upstream upstream) {
    events = new XaEvents(upstream);
  }

  /** Waits a moment for all before the position to show, and each XA COMMIT logged by now. */
  public boolean await(Connection connection, Position position) throws SQLException {
    if (!Timeline.of(position).awaitVisible(connection, position)) {
      return false;
    }
    Set<String> prepared =
        position instanceof MariaPosition ? PreparedXa.lasting(connection) : Set.of();
    return prepared.isEmpty() || areIdle(connection, prepared);
  }

  private synchronized boolean areIdle(Connection connection, Set<String> prepared)
      throws SQLException {
    BinlogOffset from = idle.containsAll(prepared) ? searched : BEGINNING;
    List<Place> ends = BinlogFiles.ends(connection);
    Map<String, Step> last = new HashMap<>();
    for (int i = ends.size() - 1;
        i >= 0 && last.size() < prepared.size() && !from.reaches(ends.get(i).at());
        i--) {
      events.last(from, ends.get(i), prepared).forEach(last::putIfAbsent);
    }
    if (last.containsValue(Step.DECIDED)) {
      return false;
    }
    idle = prepared;
    searched = ends.get(ends.size() - 1).at();
    return true;
  }
}
