package io.mzmysql.replication.position;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of GTIDs, with tags and holes.
 *
 * <p>It is a shared map plus one run of consecutive numbers. Adding the next number of the run,
 * which is what nearly every streamed transaction does, allocates one small object.
 */
public final class GtidSet {
  public static final GtidSet EMPTY = new GtidSet(new TreeMap<>());

  private final SortedMap<GtidOrigin, long[]> base;
  private final @Nullable GtidOrigin runOrigin;
  private final long runStart;
  private final long runEnd;

  GtidSet(SortedMap<GtidOrigin, long[]> base) {
    this(base, null, 0, 0);
  }

  private GtidSet(
      SortedMap<GtidOrigin, long[]> base,
      @Nullable GtidOrigin runOrigin,
      long runStart,
      long runEnd) {
    this.base = base;
    this.runOrigin = runOrigin;
    this.runStart = runStart;
    this.runEnd = runEnd;
  }

  /**
   * Reads MySQL's text form, in any letter case and with any spacing.
   *
   * @throws IllegalArgumentException if the text is not a GTID set
   */
  public static GtidSet parse(String text) {
    return new GtidSet(GtidText.parse(text));
  }

  public GtidSet plus(GtidOrigin origin, long number) {
    return number == runEnd && origin.equals(runOrigin)
        ? new GtidSet(base, origin, runStart, number + 1)
        : new GtidSet(merged(), origin, number, number + 1);
  }

  public GtidSet minus(GtidSet other) {
    SortedMap<GtidOrigin, long[]> removed = other.merged();
    SortedMap<GtidOrigin, long[]> rest = merged();
    rest.replaceAll(
        (origin, bounds) -> Intervals.minus(bounds, removed.getOrDefault(origin, Intervals.NONE)));
    rest.values().removeIf(bounds -> bounds.length == 0);
    return new GtidSet(rest);
  }

  public boolean contains(GtidOrigin origin, long number) {
    return (origin.equals(runOrigin) && number >= runStart && number < runEnd)
        || Intervals.contains(base.getOrDefault(origin, Intervals.NONE), number);
  }

  public boolean containsAll(GtidSet other) {
    return other.minus(this).isEmpty();
  }

  public boolean isEmpty() {
    return runOrigin == null && base.isEmpty();
  }

  public long size() {
    return merged().values().stream().mapToLong(Intervals::size).sum();
  }

  /** For each origin, in MySQL's order, its numbers as sorted pairs of (first, last + 1). */
  public SortedMap<GtidOrigin, long[]> intervals() {
    SortedMap<GtidOrigin, long[]> copy = merged();
    copy.replaceAll((origin, bounds) -> bounds.clone());
    return copy;
  }

  private SortedMap<GtidOrigin, long[]> merged() {
    SortedMap<GtidOrigin, long[]> all = new TreeMap<>(base);
    if (runOrigin != null) {
      all.merge(runOrigin, new long[] {runStart, runEnd}, Intervals::union);
    }
    return all;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GtidSet set && toString().equals(set.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** MySQL's text form, without line breaks. */
  @Override
  public String toString() {
    return GtidText.format(merged());
  }
}
