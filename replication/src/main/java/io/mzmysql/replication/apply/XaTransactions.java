package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Spool;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.TableName;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds the changes of XA transactions in the store until MySQL decides them. */
final class XaTransactions {
  private final Writer writer;
  private final Applier applier;
  private final Set<TableName> lost = new HashSet<>();
  private @Nullable Spool open;

  XaTransactions(Writer writer, Applier applier) {
    this.writer = writer;
    this.applier = applier;
  }

  boolean isOpen() {
    return open != null;
  }

  void start() {
    open = Spool.create(writer);
  }

  void hold(Target target, Change change) {
    requireNonNull(open).add(new Held(target.name(), target.shape(), null, change).encode());
  }

  /** Notes that the open transaction changed a table in an unknown way. */
  void holdLoss(TableName name) {
    lost.add(name);
  }

  /** Reloads a table and what it cascades to: now, or when the open XA transaction commits. */
  void lose(TableName name, String reason) {
    if (isOpen()) {
      holdLoss(name);
    } else {
      writer.draft().reloadWithDescendants(name, reason);
    }
  }

  void prepare(String xid) {
    writer.setPrepared(xid, end().storeId());
  }

  /** Applies the open transaction, if there is one: it was committed in one phase. */
  void commit() {
    if (open != null) {
      decide(end(), true);
    }
  }

  /** Forgets the open transaction. */
  void clear() {
    open = null;
    lost.clear();
  }

  void verdict(String xid, boolean committed) {
    Long storeId = writer.takePrepared(xid);
    if (storeId != null) {
      decide(new Spool(writer, storeId), committed);
    } else if (committed) {
      Draft draft = writer.draft();
      for (MirroredTable table : draft.tables(MirroredTable::isStored)) {
        draft.restart(
            table, "an XA transaction that was prepared before the mirror began was committed");
      }
    }
  }

  private Spool end() {
    Spool spool = requireNonNull(open);
    lost.forEach(name -> spool.add(Held.lost(name).encode()));
    clear();
    return spool;
  }

  private void decide(Spool spool, boolean committed) {
    if (committed) {
      spool.forEach(0, (entry, number) -> applier.applyCommitted(Held.decode(entry)));
    }
    spool.drop();
  }
}
