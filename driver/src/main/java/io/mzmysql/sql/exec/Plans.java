package io.mzmysql.sql.exec;

import io.mzmysql.sql.QueryResult;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.parse.Parser;
import io.mzmysql.sql.tree.Query;
import io.mzmysql.sql.tree.Slots;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one bound query, from any number of threads. A plan has state, so each open result has one
 * to itself and hands it on when it ends.
 */
public final class Plans {
  /** A plan is made for the sizes of tables, so it is made again once it is this old. */
  private static final long LIFETIME_NANOS = 5_000_000_000L;

  private final Query query;
  private final long workBytes;
  private final Queue<Plan> idle = new ConcurrentLinkedQueue<>();

  /** One sort or grouping goes on through files once it has about so many bytes on the heap. */
  public Plans(Query query, long workBytes) {
    this.query = query;
    this.workBytes = workBytes;
  }

  /** Starts a run, which gives at most so many rows; 0 is no limit. */
  public Rows execute(Snapshot data, Execution execution, long maxRows, BooleanSupplier cancelled) {
    Plan plan = idle.poll();
    while (plan != null && !plan.suits(maxRows)) {
      plan = idle.poll();
    }
    plan = plan == null ? new Plan() : plan;
    plan.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    plan.run.start(data, execution, cancelled);
    return new Rows(plan);
  }

  /** The steps that a run would take, one a line. */
  public String explain(Snapshot data, Execution execution) {
    var plan = new Plan();
    plan.run.start(data, execution, () -> false);
    var text = new StringBuilder();
    plan.root().explain(text, 0);
    return text.toString();
  }

  private final class Plan {
    final Run run = new Run(query.slotCount(), workBytes);
    final long made = System.nanoTime();
    long maxRows = Long.MAX_VALUE;
    private @Nullable Step root;

    boolean suits(long newMaxRows) {
      return (newMaxRows == 0) == (maxRows == Long.MAX_VALUE)
          && System.nanoTime() - made < LIFETIME_NANOS;
    }

    Step root() {
      if (root == null) {
        root = new Planner(run).plan(query.relation(), Slots.read(query.values()), () -> maxRows);
      }
      return root;
    }
  }

  /**
   * The first row is found at once, so that most errors come from executing, as they do in MySQL.
   */
  public final class Rows implements QueryResult {
    private @Nullable Plan plan;
    private @Nullable Object @Nullable [] first;
    private @Nullable Object[] current = {};
    private long count;

    private Rows(Plan plan) {
      this.plan = plan;
      first = read();
    }

    @Override
    public List<ResultColumn> columns() {
      return query.columns();
    }

    @Override
    public boolean next() {
      @Nullable Object[] row = first != null ? first : read();
      first = null;
      current = row == null ? current : row;
      return row != null;
    }

    private @Nullable Object @Nullable [] read() {
      Plan running = plan;
      if (running == null) {
        return null;
      }
      @Nullable Object[] row = null;
      try {
        Step root = running.root();
        if (count == 0) {
          root.open();
        }
        row =
            count++ < running.maxRows && root.next() ? running.run.evaluate(query.values()) : null;
        return row;
      } catch (StackOverflowError e) {
        throw Parser.stackOverrun();
      } finally {
        if (row == null) {
          close();
        }
      }
    }

    @Override
    public @Nullable Object get(int column) {
      return current[column];
    }

    @Override
    public void close() {
      Plan finished = plan;
      plan = null;
      first = null;
      if (finished != null && finished.root != null) {
        finished.root.close();
        finished.run.finish();
        idle.add(finished);
      }
    }
  }
}
