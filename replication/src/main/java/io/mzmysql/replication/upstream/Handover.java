package io.mzmysql.replication.upstream;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.position.BinlogPosition;
import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Position;

/** Restates a stored position for the server that is to continue it, as that is set up now. */
public final class Handover {
  private Handover() {}

  /** Whether the position is of the kind that the server's {@code gtid_mode} calls for. */
  public static boolean suits(Position position, String gtidMode) {
    boolean gtidsOn = gtidMode.equals("ON");
    if (position instanceof FilePosition file) {
      return !gtidsOn || file.gtids() == null;
    }
    return gtidsOn || !(position instanceof GtidPosition);
  }

  /**
   * The position to resume at. One that changes its kind keeps its place, and the stream starts
   * there, so that no transaction without a GTID can be passed over.
   *
   * @param sameServer whether it was streamed from this server, so that its place holds
   * @throws BrokenHistoryException if it means nothing on this server
   */
  public static BinlogPosition of(Position position, ServerFacts facts, boolean sameServer)
      throws BrokenHistoryException {
    boolean suits = suits(position, facts.variable("gtid_mode"));
    if (position instanceof MariaPosition maria && facts.isMariaDb()) {
      return sameServer ? maria : maria.elsewhere();
    }
    if (position instanceof GtidPosition gtids && suits) {
      return sameServer ? gtids : new GtidPosition(gtids.executed(), gtids.last(), null);
    }
    if (!sameServer) {
      throw anotherServer();
    }
    if (position instanceof FilePosition file) {
      return suits ? file : new GtidPosition(requireNonNull(file.gtids()), null, file.place());
    }
    if (position instanceof GtidPosition gtids && gtids.place() != null) {
      return new FilePosition(gtids.place(), gtids.executed(), gtids.commitMicros());
    }
    throw new BrokenHistoryException("The mirror's place in MySQL's binlog is not known.");
  }

  static BrokenHistoryException anotherServer() {
    return new BrokenHistoryException(
        "Another server answers than the one that was mirrored: it was restored or replaced.");
  }
}
