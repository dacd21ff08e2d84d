package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.position.PollPosition;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.upstream.Continuity;
import io.mzmysql.replication.upstream.Preflight;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Changes are found by polls, which need nothing but SELECT. */
record PollCapture(Selection selection, Duration interval) implements Capture {
  @Override
  public void checkAtStart(Connection connection, ServerFacts facts) throws SQLException {
    Preflight.checkReadable(connection, facts, selection);
  }

  @Override
  public List<String> inspect(Connection connection, ServerFacts facts, Gauges gauges) {
    return List.of();
  }

  @Override
  public Position position(Connection connection) {
    return new PollPosition(0, 0);
  }

  /** A poll compares rows, so any server can bring the mirror on from any state. */
  @Override
  public void requireContinuity(
      Continuity continuity, Connection connection, ServerFacts facts, MirrorState state) {}

  @Override
  public Link link(Link.Parts parts) throws SQLException {
    return new PollLink(parts, interval);
  }
}
