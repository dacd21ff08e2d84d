package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.Spool;
import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * The changes to a snapshot's tables, held until its rows are stored. It also finds which of them
 * the snapshot has seen. Guarded by the writer.
 */
public final class Backlog {
  /** Takes the entries that the snapshot lacks, in order. */
  public interface Replay {
    /** If {@code maybeApplied}, the entry is repeatable and the snapshot may have it already. */
    void apply(byte[] entry, boolean maybeApplied);
  }

  /** A transaction with entries from {@code first} on, which began at or after {@code start}. */
  private record Committed(long first, BinlogOffset start, Position position, boolean repeatable) {}

  private final Set<TableName> tables;
  private final Spool spool;
  private final Deque<Committed> recent = new ArrayDeque<>();
  private final List<Backlog> unplaced;
  private long committed;
  private boolean repeatable = true;
  private long replayFrom;
  private long certainFrom;

  /** It is in the list {@code unplaced} for as long as it has to hear of commits. */
  Backlog(Set<TableName> tables, Spool spool, List<Backlog> unplaced) {
    this.unplaced = unplaced;
    this.tables = Set.copyOf(tables);
    this.spool = spool;
  }

  public Set<TableName> tables() {
    return tables;
  }

  /** An entry is repeatable if applying it needs no old row, so that applying it twice is safe. */
  public void add(byte[] entry, boolean isRepeatable) {
    spool.add(entry);
    repeatable &= isRepeatable;
  }

  public void forEach(Replay replay) {
    spool.forEach(replayFrom, (entry, number) -> replay.apply(entry, number < certainFrom));
  }

  /** Forgets the transactions so far, which the caller waits for before it opens a snapshot. */
  void unplace() {
    unplaced.remove(this);
    unplaced.add(this);
    recent.clear();
    committed = spool.count();
    repeatable = true;
  }

  void onCommit(BinlogOffset start, Position position) {
    if (spool.count() > committed) {
      recent.add(new Committed(committed, start, position, repeatable));
      committed = spool.count();
      repeatable = true;
    }
  }

  /**
   * Places a snapshot among the entries, once the stream has passed its upper mark. Fails if an
   * entry that is not repeatable may or may not be in the snapshot.
   */
  boolean place(Marks marks) {
    while (!recent.isEmpty() && marks.lower().includes(recent.peek().position())) {
      recent.pop();
    }
    replayFrom = recent.isEmpty() ? committed : recent.peek().first();
    certainFrom = committed;
    for (Committed transaction : recent) {
      if (marks.exact() || transaction.start().reaches(marks.upper())) {
        certainFrom = transaction.first();
        break;
      }
      if (!transaction.repeatable()) {
        return false;
      }
    }
    unplaced.remove(this);
    recent.clear();
    return true;
  }
}
