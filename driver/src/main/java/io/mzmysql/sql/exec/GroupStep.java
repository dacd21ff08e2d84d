package io.mzmysql.sql.exec;

import io.mzmysql.sql.h2.H2Grouping;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY or DISTINCT, by H2. It keeps every group on the heap, so if they outgrow their share the
 * step starts again by sorting.
 */
final class GroupStep extends Step implements H2Grouping.Groups {
  private final Step input;
  private final KeyWriter keys;
  private final Folding folding;
  private final Step bySorting;
  private final @Nullable LongSupplier distinctWanted;
  private final H2Grouping grouping;
  private List<Folding.Group> groups = new ArrayList<>();
  private Iterator<Folding.Group> results = Collections.emptyIterator();
  private long enough;
  private long bytes;

  /**
   * Makes the step.
   *
   * @param distinctWanted for DISTINCT, which keeps the input's order, how many rows are wanted
   */
  GroupStep(
      Step input,
      KeyWriter keys,
      Folding folding,
      Step bySorting,
      @Nullable LongSupplier distinctWanted) {
    super(input.run, bySorting.estimate, List.of(input));
    this.input = input;
    this.keys = keys;
    this.folding = folding;
    this.bySorting = bySorting;
    this.distinctWanted = distinctWanted;
    grouping = new H2Grouping(this);
  }

  @Override
  public void open() {
    close();
    enough = distinctWanted == null ? Long.MAX_VALUE : distinctWanted.getAsLong();
    input.open();
    List<Integer> order = grouping.run();
    if (overflowed()) {
      groups = new ArrayList<>();
      bySorting.open();
    } else {
      results =
          (distinctWanted == null ? order.stream().map(groups::get).toList() : groups).iterator();
    }
  }

  @Override
  public boolean next() {
    if (overflowed()) {
      return bySorting.next();
    }
    if (!results.hasNext()) {
      return false;
    }
    run.checkCancelled();
    results.next().show();
    return true;
  }

  private boolean overflowed() {
    return bytes > 2 * run.workBytes;
  }

  @Override
  public boolean nextRow() {
    return groups.size() < enough && !overflowed() && input.next();
  }

  @Override
  public byte[] key() {
    return keys.key(run);
  }

  @Override
  public int start() {
    Folding.Group group = folding.start();
    bytes += group.size();
    groups.add(group);
    return groups.size() - 1;
  }

  @Override
  public void add(int group) {
    Folding.Group added = groups.get(group);
    long before = added.heldBytes();
    added.add();
    bytes += added.heldBytes() - before;
  }

  @Override
  public void close() {
    groups = new ArrayList<>();
    results = Collections.emptyIterator();
    bytes = 0;
    bySorting.close();
  }

  @Override
  String describe() {
    return distinctWanted == null ? "Group" : "Distinct";
  }
}
