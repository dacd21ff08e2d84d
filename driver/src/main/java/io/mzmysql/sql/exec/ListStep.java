package io.mzmysql.sql.exec;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.exec.Step.Estimate;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.scalar.Timestamps;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Relation.Read;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that are computed, not stored. */
final class ListStep extends Step {
  private static final List<@Nullable Object[]> ONE_ROW = Collections.singletonList(new Object[0]);

  private final String description;
  private final List<Read> columns;
  private final boolean inUtc;
  private final Supplier<Iterable<@Nullable Object[]>> source;
  private Iterator<@Nullable Object[]> rows = Collections.emptyIterator();

  private ListStep(
      Run run,
      String description,
      double count,
      List<Read> columns,
      boolean inUtc,
      Supplier<Iterable<@Nullable Object[]>> source) {
    super(run, new Estimate(count, count), List.of());
    this.description = description;
    this.columns = columns;
    this.inUtc = inUtc;
    this.source = source;
  }

  static Step oneRow(Run run) {
    return new ListStep(run, "One row", 1, List.of(), false, () -> ONE_ROW);
  }

  static Step of(Run run, Relation.VirtualScan scan) {
    Set<Integer> read = scan.columns().stream().map(Read::position).collect(Collectors.toSet());
    return new ListStep(
        run,
        "System table " + scan.alias(),
        1000,
        scan.columns(),
        true,
        () -> scan.table().rows(run.snapshot().state(), run.session(), read));
  }

  static Step of(Run run, Relation.FunctionScan scan) {
    List<Slot> slots = scan.columns();
    return new ListStep(
        run,
        "Table function",
        5,
        IntStream.range(0, slots.size()).mapToObj(i -> new Read(slots.get(i), i)).toList(),
        false,
        () -> {
          Object argument = scan.argument().evaluate(run);
          return argument == null ? List.of() : scan.function().rows(argument, run);
        });
  }

  @Override
  public void open() {
    rows = source.get().iterator();
  }

  @Override
  public boolean next() {
    if (!rows.hasNext()) {
      return false;
    }
    run.checkCancelled();
    @Nullable Object[] row = rows.next();
    for (Read column : columns) {
      Object value = row[column.position()];
      boolean zoned = inUtc && column.slot().type().kind() == MySqlType.Kind.TIMESTAMP;
      run.set(
          column.slot().index(), zoned ? Timestamps.toLocal(value, run.session().zone()) : value);
    }
    return true;
  }

  @Override
  public void close() {
    rows = Collections.emptyIterator();
  }

  @Override
  String describe() {
    return description;
  }
}
