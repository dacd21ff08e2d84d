package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.position.PollPosition;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Continuity;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Preflight;
import io.mzmysql.replication.upstream.Retention;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Changes come from the binlog. */
record BinlogCapture(Selection selection) implements Capture {
  @Override
  public void checkAtStart(Connection connection, ServerFacts facts) throws SQLException {
    Preflight.checkAtStart(connection, facts, selection);
  }

  @Override
  public List<String> inspect(Connection connection, ServerFacts facts, Gauges gauges)
      throws SQLException {
    Preflight.check(connection, facts, selection);
    Duration retention = Retention.read(connection, facts);
    gauges.retention(retention);
    List<String> warnings = new ArrayList<>(Preflight.rowFormatFaults(facts));
    Retention.warning(retention).ifPresent(warnings::add);
    return warnings;
  }

  @Override
  public Position position(Connection connection) throws SQLException {
    return Positions.gtids(connection);
  }

  @Override
  public void requireContinuity(
      Continuity continuity, Connection connection, ServerFacts facts, MirrorState state)
      throws SQLException {
    Position position = state.position();
    if (position instanceof PollPosition) {
      throw new BrokenHistoryException(
          "The mirror was kept by polls, and has no place in the binlog.");
    }
    if (position != null) {
      continuity.check(connection, facts, position, state.server());
    }
  }

  @Override
  public Link link(Link.Parts parts) throws SQLException {
    return new BinlogLink(parts);
  }
}
