package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.store.Block;
import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Stretch;
import io.mzmysql.store.Stretches;
import io.mzmysql.store.TableView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A source of batches and the stages that they pass through. It is built up, then run once. */
final class Pipeline {
  private final Host host;
  private final Function<Predicate<Block>, Batches.Source> source;
  private final Map<Integer, Morsel.Column> stored;
  private final double rows;
  private final List<Predicate<Block>> blockTests = new ArrayList<>();
  private final List<UnaryOperator<Batches>> parallel = new ArrayList<>();

  /** The stages from the first one on that needs the statement's own thread. */
  private final List<UnaryOperator<Batches>> serial = new ArrayList<>();

  private Pipeline(
      Host host,
      Function<Predicate<Block>, Batches.Source> source,
      Map<Integer, Morsel.Column> stored,
      double rows) {
    this.host = host;
    this.source = source;
    this.stored = stored;
    this.rows = rows;
  }

  static Pipeline of(Host host, TableView table, Map<Integer, Morsel.Column> columns) {
    return new Pipeline(
        host,
        mayMatch -> morsels(table.stretches(mayMatch), columns),
        columns,
        table.estimateRows(KeyRange.ALL));
  }

  static Pipeline of(Host host, Table table) {
    return new Pipeline(host, mayMatch -> table.batches(), Map.of(), table.size());
  }

  private static Batches.Source morsels(Stretches stretches, Map<Integer, Morsel.Column> columns) {
    return () -> {
      Supplier<Stretch> next = stretches.next();
      return next == null ? null : () -> new Morsel(next.get(), columns).batch();
    };
  }

  /** How many rows the source has. */
  double rows() {
    return rows;
  }

  void add(UnaryOperator<Batches> stage, boolean needsOwnThread) {
    (needsOwnThread || !serial.isEmpty() ? serial : parallel).add(stage);
  }

  void filter(List<Expression> conjuncts, Kernels kernels) {
    for (Expression conjunct : Filters.inOrderOfCost(conjuncts)) {
      Range range = Range.of(conjunct);
      if (range != null) {
        skipBlocks(range.operand(), form -> range.bounds(form, host.execution()));
      }
      Filter filter = kernels.filters().compile(conjunct);
      add(batches -> batches.map(filter::apply), Kernels.isSerial(conjunct));
    }
  }

  /** Declares that only rows whose value lies within bounds can reach the end. */
  void skipBlocks(Expression value, Function<Form, Range.Bounds> bounds) {
    Morsel.Column column = value instanceof Slot slot ? stored.get(slot.index()) : null;
    if (column != null && column.stored().kind() == ColumnKind.LONG) {
      Range.Bounds within = bounds.apply(Form.stored(column.codec().type()));
      blockTests.add(block -> block.mayHold(column.stored(), within.low(), within.high()));
    }
  }

  /** Starts the stages; each batch that leaves them is turned into a result by {@code finish}. */
  <T> Results<T> start(Function<Batch, T> finish, boolean finishNeedsOwnThread) {
    Batches.Source batches =
        source.apply(blockTests.stream().reduce(block -> true, Predicate::and));
    if (serial.isEmpty() && !finishNeedsOwnThread) {
      Ahead<T> ahead =
          new Ahead<>(batches, input -> through(parallel, input), finish, host::checkCancelled);
      return new Results<>(ahead::next, ahead);
    }
    Ahead<Batch> ahead =
        new Ahead<>(
            batches, input -> through(parallel, input), batch -> batch, host::checkCancelled);
    Batches rest = through(serial, ahead::next);
    return new Results<>(
        () -> {
          Batch batch;
          do {
            host.checkCancelled();
            batch = rest.next();
          } while (batch != null && batch.size() == 0);
          return batch == null ? null : finish.apply(batch);
        },
        ahead);
  }

  private static Batches through(List<UnaryOperator<Batches>> stages, Batches input) {
    Batches batches = input;
    for (UnaryOperator<Batches> stage : stages) {
      batches = stage.apply(batches);
    }
    return batches;
  }

  /** The results of a running pipeline, in order. */
  record Results<T>(Supplier<@Nullable T> source, Ahead<?> work) implements AutoCloseable {
    /** Returns null after the last. */
    @Nullable T next() {
      return source.get();
    }

    @Override
    public void close() {
      work.close();
    }
  }

  /** The values of some slots for the rows of one batch. */
  record Output(List<Values> columns, int size) {}

  Results<Output> read(BitSet slots, Kernels kernels) {
    List<Kernel> readers = kernels.slots(slots);
    return start(batch -> new Output(Kernel.evaluateAll(readers, batch), batch.size()), false);
  }

  Table collect(BitSet slots, Kernels kernels, Allowance allowance) {
    Table.Builder table = new Table.Builder(slots.stream().toArray(), allowance);
    addTo(table, slots, kernels);
    return table.build();
  }

  void addTo(Table.Builder table, BitSet slots, Kernels kernels) {
    try (Results<Output> results = read(slots, kernels)) {
      for (Output output = results.next(); output != null; output = results.next()) {
        table.add(output.columns(), output.size());
      }
    }
    slots.stream().forEach(kernels::forget);
  }
}
