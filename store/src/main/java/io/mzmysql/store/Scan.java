package io.mzmysql.store;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The visible entries of a range, as slices of blocks in key order. In a reverse scan the slices
 * come last first, and each is to be read from its end.
 */
public final class Scan {
  static final long PRESENT = Long.MAX_VALUE;

  private final Merge merge;
  private final Visibility visibility;
  private final long horizon;
  private final long upTo;

  private @Nullable Block block;
  private int from;
  private int to;

  // What is left of the merge's step: rows of a slice with deletes, or entries of a key's history.
  private int restFrom;
  private int restTo;

  Scan(Merge merge, Visibility visibility, long horizon) {
    this(merge, visibility, horizon, PRESENT);
  }

  /** Leaves out the entries with a version above {@code upTo}. */
  Scan(Merge merge, Visibility visibility, long horizon, long upTo) {
    this.upTo = upTo;
    this.merge = merge;
    this.visibility = visibility;
    this.horizon = horizon;
  }

  public boolean next() {
    while (true) {
      if (restFrom < restTo) {
        if (merge.isSlice() ? takeVisibleRows() : takeEntry()) {
          return true;
        }
      } else if (!merge.next()) {
        return false;
      } else if (!merge.isSlice()) {
        chooseEntries(merge.group());
      } else if (startSlice()) {
        return true;
      }
    }
  }

  public Block block() {
    return Objects.requireNonNull(block);
  }

  public int from() {
    return from;
  }

  /** The row after the slice's last. */
  public int to() {
    return to;
  }

  boolean isReverse() {
    return merge.isReverse();
  }

  /** Returns whether the whole slice is visible. */
  private boolean startSlice() {
    block = merge.slice().block();
    from = merge.sliceFrom();
    to = merge.sliceTo();
    int hiddenDeletes = visibility == Visibility.LIVE ? block.deletes() : 0;
    if (hiddenDeletes == 0 && (upTo == PRESENT || block.newestVersion() <= upTo)) {
      return true;
    }
    if (hiddenDeletes < block.rows()) {
      restFrom = from;
      restTo = to;
    }
    return false;
  }

  private boolean takeVisibleRows() {
    Vector[] ranks = merge.slice().ranks();
    if (merge.isReverse()) {
      to = restTo;
      while (restTo > restFrom && isVisible(ranks, restTo - 1)) {
        restTo--;
      }
      from = restTo--;
    } else {
      from = restFrom;
      while (restFrom < restTo && isVisible(ranks, restFrom)) {
        restFrom++;
      }
      to = restFrom++;
    }
    return from < to;
  }

  private boolean isVisible(Vector[] ranks, int row) {
    return !(visibility == Visibility.LIVE && Shape.deletes(ranks, row))
        && Shape.version(ranks, row) <= upTo;
  }

  private void chooseEntries(List<Merge.Entry> entries) {
    restTo = entries.size();
    while (restTo > 0 && entries.get(restTo - 1).version() > upTo) {
      restTo--;
    }
    restFrom = restTo - 1;
    if (restTo == 0 || (visibility == Visibility.LIVE && entries.get(restFrom).deletes())) {
      restFrom = restTo;
    } else if (visibility == Visibility.HISTORY) {
      // Expired entries leave the file part by part, so they are hidden here all at once.
      restFrom = Search.first(0, restTo, i -> entries.get(i).version() > horizon);
      if (restFrom > 0) {
        Merge.Entry atHorizon = entries.get(restFrom - 1);
        if (!atHorizon.deletes() || (atHorizon.current() && restFrom == restTo)) {
          restFrom--;
        }
      }
    }
  }

  private boolean takeEntry() {
    Merge.Entry entry = merge.group().get(merge.isReverse() ? --restTo : restFrom++);
    block = entry.block();
    from = entry.row();
    to = from + 1;
    return true;
  }
}
