package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads MariaDB's binlog for its XA transactions, beside the stream. */
public record XaEvents(Upstream upstream) {
  enum Step {
    PREPARED,
    DECIDED
  }

  /** Whether an XA COMMIT may lie between two places. */
  public boolean mayHaveCommit(Connection connection, Place from, Place to) throws SQLException {
    if (from.reaches(to) || Queries.status(connection, "Com_xa_commit").equals("0")) {
      return false;
    }
    return from.at().file() != to.at().file()
        || !read(from.at(), to, MariaGtidEvent::decidesXa).isEmpty();
  }

  /** The last step of each wanted transaction in one file, from its start or an offset in it. */
  Map<String, Step> last(BinlogOffset from, Place end, Set<String> wanted) throws SQLException {
    return read(from, end, event -> wanted.contains(event.xid()));
  }

  private Map<String, Step> read(BinlogOffset from, Place end, Predicate<MariaGtidEvent> wanted)
      throws SQLException {
    long start = from.file() == end.at().file() ? from.offset() : BinlogOffset.FIRST_EVENT;
    Map<String, Step> last = new HashMap<>();
    try (Dump dump = new Dump(upstream)) {
      dump.request(DumpRequest.from(end.fileName(), start));
      while (!dump.reached().reaches(end.at())) {
        if (dump.next() == EventHeader.MARIADB_GTID) {
          MariaGtidEvent event = MariaGtidEvent.read(dump.event);
          if (event.xid() != null && wanted.test(event)) {
            last.put(event.xid(), event.decidesXa() ? Step.DECIDED : Step.PREPARED);
          }
        }
      }
    } catch (IOException e) {
      throw UpstreamErrors.lost(upstream.endpoint(), e);
    }
    return last;
  }
}
