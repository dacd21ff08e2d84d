package io.mzmysql.sql.exec;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.fast.ColumnarRows;
import io.mzmysql.sql.fast.Host;
import io.mzmysql.sql.tree.OrderKey;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.TableView;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A join or an aggregation on the columnar path, with its plain steps to fall back on. */
final class ColumnarStep extends Step implements Host {
  /** {@code plain} or {@code columnar} overrides the choice by cost, to compare the two. */
  private static final String PATH_PROPERTY = "mzmysql.path";

  private static final double START_COST = 2000;
  private static final double ROW_COST = 0.08;

  /** Below this, a read is short however long its rows are. */
  private static final double LEAST_COST = 50;

  private final Relation relation;
  private final BitSet needed;
  private final int[] slots;
  private final Step plain;
  private final Supplier<ColumnarRows.@Nullable Top> top;
  private @Nullable ColumnarRows rows;

  private ColumnarStep(
      Relation relation, BitSet needed, Step plain, Supplier<ColumnarRows.@Nullable Top> top) {
    super(plain.run, plain.estimate, List.of());
    this.relation = relation;
    this.needed = Slots.intersection(needed, Slots.defined(relation));
    this.slots = this.needed.stream().toArray();
    this.plain = plain;
    this.top = top;
  }

  /** Returns the cheaper way to get at most {@code wanted} rows of a relation. */
  static Step orElse(Step plain, Relation relation, BitSet needed, long wanted) {
    return isWork(relation) && isCheaper(plain, relation, wanted)
        ? new ColumnarStep(relation, needed, plain, () -> null)
        : plain;
  }

  /** The same for the input of a sort, which may leave out rows that the sort would drop. */
  static Step forSort(
      Step rows, Relation relation, BitSet needed, OrderKey first, LongSupplier wanted) {
    Step plain = rows instanceof ColumnarStep columnar ? columnar.plain : rows;
    Supplier<ColumnarRows.@Nullable Top> top = () -> ColumnarRows.Top.of(first, wanted.getAsLong());
    boolean sifts =
        Slots.containsAll(Slots.defined(relation), Slots.read(first.value())) && top.get() != null;
    return sifts && isCheaper(plain, relation, Long.MAX_VALUE)
        ? new ColumnarStep(relation, needed, plain, top)
        : orElse(plain, relation, needed, Long.MAX_VALUE);
  }

  private static boolean isCheaper(Step plain, Relation relation, long wanted) {
    String forced = System.getProperty(PATH_PROPERTY, "");
    boolean always = forced.equals("columnar");
    double cost = plain.estimate.cost() * Math.min(1, wanted / Math.max(1, plain.estimate.rows()));
    if (forced.equals("plain") || (cost < LEAST_COST && !always)) {
      return false;
    }
    List<Relation.TableScan> scans = ColumnarRows.scans(relation);
    double scanned = 0;
    double bulk = 1;
    for (Relation.TableScan scan : scans) {
      TableView table = plain.run.snapshot().read(scan.table());
      scanned += table.estimateRows(KeyRange.ALL);
      bulk = scans.size() == 1 && readsLongValues(scan) ? table.bulk() : 1;
    }
    // Long rows cost more on both paths, which makes the start count for less.
    boolean cheaper = always || START_COST / bulk + scanned * ROW_COST < cost;
    return cheaper && !scans.isEmpty() && Slots.free(relation).isEmpty();
  }

  private static boolean readsLongValues(Relation.TableScan scan) {
    return scan.columns().stream()
        .map(read -> read.slot().type().kind())
        .anyMatch(kind -> kind == Kind.TEXT || kind == Kind.BLOB || kind == Kind.JSON);
  }

  /** Merely passing rows on gains nothing from batches. */
  private static boolean isWork(Relation relation) {
    return relation instanceof Relation.Aggregation
        || relation instanceof Relation.Distinct
        || (relation instanceof Relation.Join join
            && (join.members().size() > 1 || !join.conjuncts().isEmpty()));
  }

  @Override
  public void open() {
    close();
    rows = ColumnarRows.start(relation, needed, top.get(), this);
    if (rows == null) {
      plain.open();
    }
  }

  @Override
  public boolean next() {
    if (rows == null) {
      return plain.next();
    }
    run.checkCancelled();
    boolean found = rows.next();
    for (int column = 0; found && column < slots.length; column++) {
      run.set(slots[column], rows.get(column));
    }
    return found;
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
      rows = null;
    }
    plain.close();
  }

  @Override
  String describe() {
    String what =
        relation instanceof Relation.Aggregation || relation instanceof Relation.Distinct
            ? "Columnar aggregation of "
            : "Columnar scan of ";
    return ColumnarRows.scans(relation).stream()
        .map(Relation.TableScan::alias)
        .collect(Collectors.joining(", ", what, ""));
  }

  @Override
  public Execution execution() {
    return run.execution();
  }

  @Override
  public TableView read(MirroredTable table) {
    return run.snapshot().read(table);
  }

  @Override
  public void readPlainly(Relation part, BitSet read, Consumer<@Nullable Object[]> receiver) {
    Step step = new Planner(run).plan(part, read, Planner.ALL_ROWS);
    SlotSet values = new SlotSet(run, read);
    try {
      step.open();
      while (step.next()) {
        receiver.accept(values.save());
      }
    } finally {
      step.close();
    }
  }

  @Override
  public @Nullable Object evaluate(Expression expression, int[] given, @Nullable Object[] values) {
    for (int i = 0; i < given.length; i++) {
      run.set(given[i], values[i]);
    }
    return expression.evaluate(run);
  }

  @Override
  public void checkCancelled() {
    run.checkCancelledNow();
  }
}
