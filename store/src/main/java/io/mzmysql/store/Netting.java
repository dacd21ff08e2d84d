package io.mzmysql.store;

import org.jspecify.annotations.Nullable;

/**
 * Takes entries ordered by key, version and mark. Of what one transaction did to a key it keeps the
 * net change: the first entry if that deletes, and the last if that inserts. It then hands each
 * key's last entry to one receiver and the earlier ones to another.
 */
final class Netting {
  /** Takes entries in order. */
  @FunctionalInterface
  interface Receiver {
    Receiver NONE = (entries, row) -> {};

    void append(Vector[] entries, int row);
  }

  private final Receiver winners;
  private final Receiver losers;

  // The last entry of the open transaction and key, if it inserts.
  private Vector @Nullable [] inserted;
  private int insertedRow;
  private long version;

  // The last net entry of the open key.
  private Vector @Nullable [] leader;
  private int leaderRow;

  Netting(Receiver winners, Receiver losers) {
    this.winners = winners;
    this.losers = losers;
  }

  void add(Vector[] entries, int row, boolean startsKey) {
    long entryVersion = Shape.version(entries, row);
    boolean startsTransaction = startsKey || entryVersion != version;
    if (startsKey) {
      endKey();
    } else if (startsTransaction) {
      endTransaction();
    }
    version = entryVersion;
    inserted = null;
    if (!Shape.deletes(entries, row)) {
      inserted = entries;
      insertedRow = row;
    } else if (startsTransaction) {
      lead(entries, row);
    }
  }

  void endKey() {
    endTransaction();
    if (leader != null) {
      winners.append(leader, leaderRow);
      leader = null;
    }
  }

  private void endTransaction() {
    if (inserted != null) {
      lead(inserted, insertedRow);
      inserted = null;
    }
  }

  private void lead(Vector[] entries, int row) {
    if (leader != null) {
      losers.append(leader, leaderRow);
    }
    leader = entries;
    leaderRow = row;
  }
}
