package io.mzmysql.replication.source;

import io.mzmysql.replication.binlog.StreamProgress;
import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Handover;
import io.mzmysql.replication.upstream.Head;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.Resets;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Watches the server beside the stream, for all that the binlog does not show: how far ahead it is,
 * a reset, changed settings, and a login or grants that are no longer the same.
 */
final class Monitor implements Runnable {
  private static final Duration SAMPLE_INTERVAL = Duration.ofSeconds(1);

  /** Long, since a large commit holds the binlog's lock. The stream is what notices silence. */
  private static final int TIMEOUT_MILLIS = 300_000;

  /** A head that MySQL gave after every request up to {@code ticket} was made. */
  private record Sample(long ticket, Head head) {}

  private final BinlogLink link;
  private final Connection control;
  private final Inspection inspection;
  private final Doorbell bell = new Doorbell();
  private final AtomicLong tickets = new AtomicLong();
  private volatile @Nullable Sample sample;
  private final Resets resets;
  private BinlogOffset checked = new BinlogOffset(0, 0);

  Monitor(BinlogLink link, Connection control, Link.Owner owner, Resets resets)
      throws SQLException {
    this.link = link;
    this.control = control;
    this.inspection = new Inspection(link.upstream(), owner);
    this.resets = resets;

    Connector.setTimeout(control, TIMEOUT_MILLIS);
  }

  /** Asks for a head that is read after this call, and returns the ticket to collect it by. */
  long requestHead() {
    long ticket = tickets.incrementAndGet();
    wake();
    return ticket;
  }

  @Nullable Head headFor(long ticket) {
    Sample latest = sample;
    return latest != null && latest.ticket() >= ticket ? latest.head() : null;
  }

  void wake() {
    bell.ring();
  }

  @Override
  public void run() {
    try (control) {
      while (!link.hasFailed()) {
        sample();
        inspection.runIfDue();
        bell.await(SAMPLE_INTERVAL);
      }
    } catch (SQLException | RuntimeException | Error e) {
      link.fail(e);
    }
  }

  private void sample() throws SQLException {
    long ticket = tickets.get();
    Instant askedAt = Instant.now();
    StreamProgress streamed = link.streamed();
    Head head = link.timeline().head(control);
    Sample previous = sample;
    if ((streamed != null && !head.end().reaches(streamed.offset()))
        || (previous != null && !head.follows(previous.head()))) {
      throw new BrokenHistoryException("MySQL's binlog was reset.");
    }
    if (streamed != null) {
      check(streamed, head);
    }
    link.sampled(head, askedAt);
    sample = new Sample(ticket, head);
  }

  private void check(StreamProgress streamed, Head head) throws SQLException {
    BinlogOffset earlier = checked;
    checked = streamed.offset();
    boolean level = checked.reaches(head.end());
    if (level && !streamed.position().includes(head.executed())) {
      throw new BrokenHistoryException("MySQL has executed transactions that are in no binlog.");
    }
    if (level || checked.equals(earlier)) {
      resets.requireNoMore(control); // one that enough writes follow shows nowhere else
    }
    // Each change of gtid_mode begins a file.
    if (checked.file() != earlier.file()
        && !link.upstream().facts().isMariaDb()
        && !Handover.suits(
            streamed.position(), Queries.value(control, "SELECT @@global.gtid_mode"))) {
      throw UpstreamErrors.gtidModeChanged();
    }
  }
}
