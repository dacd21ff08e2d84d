package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.upstream.Continuity;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** One way to learn of MySQL's changes: what it needs of the server, and the link that it makes. */
interface Capture {
  static Capture of(SourceSettings settings) {
    Selection selection = settings.mirror().selection();
    Duration interval = settings.mirror().pollInterval();
    return interval == null ? new BinlogCapture(selection) : new PollCapture(selection, interval);
  }

  /** Throws unless the server and the account allow a mirror to be opened. */
  void checkAtStart(Connection connection, ServerFacts facts) throws SQLException;

  /** Throws unless they allow it to go on. Returns what to warn the user of. */
  List<String> inspect(Connection connection, ServerFacts facts, Gauges gauges) throws SQLException;

  /** Where the server is in its history. */
  Position position(Connection connection) throws SQLException;

  /** Throws unless the server can bring the mirror on from a state. */
  void requireContinuity(
      Continuity continuity, Connection connection, ServerFacts facts, MirrorState state)
      throws SQLException;

  Link link(Link.Parts parts) throws SQLException;
}
