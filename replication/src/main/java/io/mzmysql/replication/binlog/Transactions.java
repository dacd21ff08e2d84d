package io.mzmysql.replication.binlog;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mzmysql.replication.binlog.RowsEvent.Kind;
import io.mzmysql.replication.position.BinlogPosition;
import io.mzmysql.replication.position.Gtid;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.Place;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Frames events as transactions for the listener, and advances the position past each. */
final class Transactions {
  private static final byte[] BEGIN = "BEGIN".getBytes(US_ASCII);
  private static final byte[] COMMIT = "COMMIT".getBytes(US_ASCII);
  private static final byte[] ROLLBACK = "ROLLBACK".getBytes(US_ASCII);
  private static final byte[] XA_START = "XA START ".getBytes(US_ASCII);
  private static final byte[] XA_END = "XA END ".getBytes(US_ASCII);
  private static final byte[] XA_COMMIT = "XA COMMIT ".getBytes(US_ASCII);
  private static final byte[] XA_ROLLBACK = "XA ROLLBACK ".getBytes(US_ASCII);

  private final BinlogListener listener;
  private final Supplier<@Nullable Place> eventEnd;
  private final TableMaps tableMaps;
  private final QueryEvents queries;
  private final RowsEvent rows = new RowsEvent();
  private BinlogPosition position;
  private @Nullable Gtid open;

  /** Whether BEGIN or XA START was seen; without one, a single statement is the transaction. */
  private boolean explicit;

  /** Until the next event. */
  private @Nullable MariaGtidEvent opening;

  private boolean hasEffect;
  private String xid = "";
  private boolean oversized;

  /** The supplier tells where the current event ends, if a position can have that place. */
  Transactions(BinlogPosition start, Supplier<@Nullable Place> eventEnd, BinlogListener listener) {
    this.position = start;
    this.eventEnd = eventEnd;
    this.listener = listener;
    boolean mariaDb = start instanceof MariaPosition;
    tableMaps = new TableMaps(mariaDb);
    queries = new QueryEvents(mariaDb);
  }

  BinlogPosition position() {
    return position;
  }

  boolean isOpen() {
    return open != null;
  }

  void begin(Gtid gtid) {
    if (open != null) {
      throw new UnreadableEventException("a transaction has no end");
    }
    tableMaps.trim();
    open = gtid;
    explicit = false;
    hasEffect = true;
    listener.begin();
  }

  void begin(MariaGtidEvent event) {
    begin(event.gtid());
    opening = event;
    explicit = event.explicit();
    hasEffect = event.hasEffect();
    if (event.xid() != null && !event.decidesXa()) {
      xaStart(event.xid());
    }
  }

  /** Moves the position past an event that is part of no transaction, as into a new file. */
  void pass() {
    Place end = eventEnd.get();
    if (end != null && !end.equals(position.place())) {
      position = position.at(end);
      listener.begin();
      listener.commit(position);
    }
  }

  void commit() {
    listener.commit(end());
  }

  /**
   * Takes an event, with its header and without its checksum, that may be part of a transaction.
   */
  void accept(Cursor event) {
    int header = event.skip(EventHeader.LENGTH);
    int type = event.data[header + EventHeader.TYPE] & 0xFF;
    if (opening != null) {
      open = opening.followedBy(event.data, header);
      opening = null;
    }
    oversized = EventHeader.isOversized(event.data, header);
    if (oversized && (type == EventHeader.QUERY || type == EventHeader.TRANSACTION_PAYLOAD)) {
      unknown(type);
      return;
    }
    switch (type) {
      case EventHeader.TABLE_MAP -> tableMaps.read(event, EventHeader.serverId(event.data, header));
      case EventHeader.WRITE_ROWS, EventHeader.WRITE_ROWS_V1 -> rows(Kind.INSERT, type, event);
      case EventHeader.UPDATE_ROWS, EventHeader.UPDATE_ROWS_V1 -> rows(Kind.UPDATE, type, event);
      case EventHeader.DELETE_ROWS, EventHeader.DELETE_ROWS_V1 -> rows(Kind.DELETE, type, event);
      case EventHeader.PARTIAL_UPDATE_ROWS -> rows(Kind.PARTIAL_UPDATE, type, event);
      case EventHeader.XID -> commit();
      case EventHeader.QUERY, EventHeader.EXECUTE_LOAD_QUERY -> {
        queries.locate(event, type == EventHeader.EXECUTE_LOAD_QUERY);
        query();
      }
      case EventHeader.XA_PREPARE -> xaPrepare(event.u8() != 0);
      case EventHeader.TRANSACTION_PAYLOAD -> inflate(event);
      case EventHeader.QUERY_COMPRESSED,
          EventHeader.WRITE_ROWS_COMPRESSED,
          EventHeader.UPDATE_ROWS_COMPRESSED,
          EventHeader.DELETE_ROWS_COMPRESSED ->
          accept(CompressedEvent.inflate(type, event));
      // Context for a statement that follows, or Group Replication's own records.
      case EventHeader.INTVAR,
          EventHeader.RAND,
          EventHeader.USER_VAR,
          EventHeader.BEGIN_LOAD_QUERY,
          EventHeader.APPEND_BLOCK,
          EventHeader.DELETE_FILE,
          EventHeader.ROWS_QUERY,
          EventHeader.ANNOTATE_ROWS,
          EventHeader.TRANSACTION_CONTEXT,
          EventHeader.VIEW_CHANGE -> {}
      default -> {
        if ((event.data[header + EventHeader.FLAGS] & EventHeader.IGNORABLE) == 0) {
          unknown(type);
        }
      }
    }
  }

  private void rows(Kind kind, int type, Cursor body) {
    TableMap table = tableMaps.get(body.unsigned(6));
    if (table == null || open == null) {
      unknown(type);
      return;
    }
    rows.read(kind, table, type >= EventHeader.WRITE_ROWS, oversized, body);
    listener.rows(rows);
  }

  private void query() {
    requireOpen();
    if (queries.textIs(BEGIN)) {
      explicit = true;
    } else if (queries.textIs(COMMIT)) {
      listener.nonTransactional();
      commit();
    } else if (queries.textIs(ROLLBACK)) {
      listener.rollback(end());
    } else if (queries.textStartsWith(XA_START)) {
      xaStart(queries.textAfter(XA_START));
    } else if (!queries.textStartsWith(XA_END)) {
      statement();
    }
  }

  private void xaStart(String id) {
    explicit = true;
    xid = id;
    listener.xaStart(id);
  }

  private void statement() {
    if (queries.textStartsWith(XA_COMMIT)) {
      listener.xaVerdict(queries.textAfter(XA_COMMIT), true);
    } else if (queries.textStartsWith(XA_ROLLBACK)) {
      listener.xaVerdict(queries.textAfter(XA_ROLLBACK), false);
    } else if (hasEffect) {
      listener.query(queries.decode(explicit));
    }
    if (!explicit) {
      commit();
    }
  }

  private void xaPrepare(boolean onePhase) {
    if (onePhase) {
      commit();
    } else {
      listener.xaPrepare(xid, end());
    }
  }

  private void inflate(Cursor body) {
    CompressedTransaction payload = new CompressedTransaction(body);
    Cursor inner = new Cursor();
    while (payload.next(inner)) {
      accept(inner);
    }
  }

  /** An incident stands alone, with or without a GTID of its own. */
  private void unknown(int type) {
    if (open == null) {
      listener.begin();
      listener.unknown(type);
      listener.commit(position);
      return;
    }
    listener.unknown(type);
    if (!explicit) {
      commit();
    }
  }

  private BinlogPosition end() {
    position = position.after(requireOpen(), eventEnd.get());
    open = null;
    return position;
  }

  private Gtid requireOpen() {
    if (open == null) {
      throw new UnreadableEventException("a statement lies outside any transaction");
    }
    return open;
  }
}
