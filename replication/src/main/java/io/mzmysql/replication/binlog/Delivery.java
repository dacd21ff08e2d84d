package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.BinlogPosition;
import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import io.mzmysql.replication.upstream.BrokenHistoryException;
import io.mzmysql.replication.upstream.UpstreamErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands one dump's transactions to the listener, and reports how far it has got. */
final class Delivery {
  /** Of the field in a format description that is not 0 if the server has just started. */
  private static final int CREATED = 52;

  private final Dump dump;
  private final BinlogOffset pastHeld;
  private final Transactions transactions;
  private final BinlogListener listener;
  private final Consumer<StreamProgress> observer;
  private final GtidEvents gtids = new GtidEvents();

  private @Nullable Anchor anchor;
  private boolean skippingAnchor;
  private long reportedEvents;
  private long reportedBytes;

  /**
   * Reads nothing yet.
   *
   * @param pastHeld lies at or past every transaction of {@code start}; positions before it have no
   *     place
   */
  Delivery(
      Dump dump,
      BinlogPosition start,
      BinlogOffset pastHeld,
      BinlogListener listener,
      Consumer<StreamProgress> observer) {
    this.dump = dump;
    this.pastHeld = pastHeld;
    this.transactions = new Transactions(start, this::place, listener);
    this.listener = listener;
    this.observer = observer;
  }

  /** Reads up to the anchor's first event, and checks it. */
  void passAnchor(Anchor wanted) throws IOException, SQLException {
    anchor = wanted;
    while (anchor != null) {
      deliver(dump.next());
    }
  }

  /** The size of the anchor that was just passed. */
  long anchorLength() {
    return gtids.transactionLength();
  }

  BinlogPosition position() {
    return transactions.position();
  }

  /** Delivers until something fails. */
  void run() throws IOException, SQLException {
    while (true) {
      int type = dump.next();
      if (type == EventHeader.GTID_LIST && position() instanceof MariaPosition maria) {
        dump.requireIntact();
        Witnesses.requireHeld(body(), maria);
      }
      deliverAndReport(type);
    }
  }

  /**
   * The same where no GTID would show a gap. A file follows another only after a rotation or a
   * restart; after a reset, the sender goes from the deleted file to the successor of its name.
   */
  void runByOffset() throws IOException, SQLException {
    report();
    long expectedFile = dump.reached().file();
    while (true) {
      int type = dump.next();
      if (type == EventHeader.ROTATE && dump.isLogged()) {
        expectedFile = dump.reached().file();
      } else if (type == EventHeader.FORMAT_DESCRIPTION) {
        int created = Cursor.int32(dump.event.data, dump.event.at + EventHeader.LENGTH + CREATED);
        if (dump.reached().file() != expectedFile && created == 0) {
          throw BrokenHistoryException.reset("a file ended with no rotation");
        }
        expectedFile = dump.reached().file();
      }
      deliverAndReport(type);
    }
  }

  private void deliverAndReport(int type) throws SQLException {
    deliver(type);
    if (!transactions.isOpen() && isTimeToReport()) {
      report();
    }
  }

  private void deliver(int type) throws SQLException {
    // A new copy gets past a damaged transaction, and may then take that very one as its anchor.
    if (!skippingAnchor || EventHeader.isGtid(type)) {
      dump.requireIntact();
    }
    boolean between = !transactions.isOpen();
    switch (type) {
      case EventHeader.GTID, EventHeader.ANONYMOUS_GTID -> begin(gtids.plain(body()));
      case EventHeader.TAGGED_GTID -> begin(gtids.tagged(body()));
      case EventHeader.MARIADB_GTID -> transactions.begin(MariaGtidEvent.read(dump.event));
      case EventHeader.ROTATE,
          EventHeader.HEARTBEAT,
          EventHeader.FORMAT_DESCRIPTION,
          EventHeader.PREVIOUS_GTIDS,
          EventHeader.STOP,
          EventHeader.BINLOG_CHECKPOINT,
          EventHeader.GTID_LIST,
          EventHeader.START_ENCRYPTION -> {}
      default -> {
        if (!skippingAnchor) {
          transactions.accept(dump.event);
        }
      }
    }
    if (between && !transactions.isOpen() && anchor == null && dump.isWitness()) {
      transactions.pass();
    }
  }

  private Cursor body() {
    dump.event.skip(EventHeader.LENGTH);
    return dump.event;
  }

  private void begin(Gtid gtid) throws SQLException {
    if (gtid.isAnonymous() && !(position() instanceof FilePosition)) {
      throw UpstreamErrors.gtidModeChanged();
    }
    skippingAnchor = anchor != null && anchor.is(gtid);
    if (anchor == null || !skippingAnchor) {
      transactions.begin(gtid);
      return;
    }
    anchor.verify(gtid);
    if (anchor.remembered() == null) {
      transactions.begin(gtid);
      transactions.commit();
    }
    anchor = null;
  }

  private @Nullable Place place() {
    Place end = dump.place();
    return end.at().reaches(pastHeld) ? end : null;
  }

  private boolean isTimeToReport() {
    return dump.packets().bytesRead() != reportedBytes
        || !dump.packets().hasBufferedMessage()
        || listener.wantsOffsets();
  }

  private void report() {
    BinlogOffset reached = dump.reached();
    listener.progress(reached);
    long events = dump.eventsRead() - reportedEvents;
    long bytes = dump.packets().bytesRead() - reportedBytes;
    observer.accept(new StreamProgress(position(), reached, events, bytes));
    reportedEvents += events;
    reportedBytes += bytes;
  }
}
