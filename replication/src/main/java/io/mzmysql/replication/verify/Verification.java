package io.mzmysql.replication.verify;

import io.mzmysql.replication.binlog.Visibility;
import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.copy.Connections;
import io.mzmysql.replication.copy.RateLimit;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Threads;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One comparison of tables with MySQL, on threads and connections of its own. */
public final class Verification {
  private static final int THREADS = 4;
  private static final long SLICE_ROWS = 250_000;
  private static final int ATTEMPTS = 10;
  private static final long POLL_MILLIS = 20;

  private final Source source;
  private final Wait wait;
  private final SliceCheck check;
  private final ExecutorService threads;
  private final Map<TableName, Differences> results = new TreeMap<>();

  private Verification(Source source, Upstream upstream, Connections connections, Wait wait) {
    this.source = source;
    this.wait = wait;
    check =
        new SliceCheck(
            source,
            connections,
            new Visibility(upstream),
            new RateLimit(source.settings().mirror().copyRowsPerSecond()),
            wait);
    threads = Executors.newFixedThreadPool(THREADS, work -> Threads.create("verify", work));
  }

  /**
   * Compares tables once they are copied, and gives the outcomes by name. A table that has failed
   * or is gone by then is left out.
   */
  public static List<Differences> run(Source source, Set<TableName> tables, Wait wait)
      throws SQLException {
    Upstream upstream = source.upstream(wait);
    try (Connections connections = new Connections(upstream)) {
      Verification verification = new Verification(source, upstream, connections, wait);
      try {
        return verification.compare(tables);
      } finally {
        verification.threads.shutdownNow();
      }
    }
  }

  private List<Differences> compare(Set<TableName> tables) throws SQLException {
    Set<TableName> left = tables;
    for (int attempt = 0; !left.isEmpty(); attempt++) {
      if (attempt == ATTEMPTS) {
        throw new SQLException(
            "%s was redefined or copied again during each of %d comparisons. Call mz_verify when its DDL is over."
                .formatted(left.iterator().next(), ATTEMPTS),
            "55000");
      }
      left = source.polls() ? compareInPoll(left) : compareOnce(left);
    }
    return List.copyOf(results.values());
  }

  /** Returns the tables that changed under the comparison. */
  private Set<TableName> compareOnce(Set<TableName> tables) throws SQLException {
    List<Slice> slices = slices(tables);
    List<Future<@Nullable Differences>> outcomes = new ArrayList<>();
    slices.forEach(slice -> outcomes.add(threads.submit(() -> check.run(slice))));
    Set<TableName> changed = new HashSet<>();
    for (int i = 0; i < slices.size(); i++) {
      Differences found = await(outcomes.get(i));
      if (found == null) {
        changed.add(slices.get(i).table().name());
      } else {
        results.merge(found.table(), found, Differences::plus);
      }
    }
    results.keySet().removeAll(changed);
    return changed;
  }

  /** Returns the tables that were not compared, since they changed or the link did. */
  private Set<TableName> compareInPoll(Set<TableName> tables) throws SQLException {
    source.pin(state -> tables, wait).close();
    PolledCheck polled = new PolledCheck(check, tables, sliceRows());
    try {
      source.audit(polled, wait);
    } finally {
      polled.abandon();
    }
    return polled.collect(results);
  }

  private long sliceRows() {
    return Math.min(SLICE_ROWS, check.rate().step());
  }

  private List<Slice> slices(Set<TableName> tables) throws SQLException {
    // Rows that the mirror takes during a comparison are left out, so it should not be behind.
    source.pinCaughtUp(wait).close();
    List<Slice> slices = new ArrayList<>();
    try (View<MirrorState> view = source.pin(state -> tables, wait)) {
      for (TableName name : tables) {
        MirroredTable table = view.state().catalog().table(name);
        if (table != null && table.isRunning()) {
          slices.addAll(Slice.of(table, view.table(table.storeId()), sliceRows()));
        }
      }
    }
    return slices;
  }

  private @Nullable Differences await(Future<@Nullable Differences> outcome) throws SQLException {
    while (true) {
      try {
        return outcome.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof SQLException failure
            ? failure
            : new SQLException(
                "The comparison with MySQL failed: " + e.getCause(), "HY000", e.getCause());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        wait.checkCancelled("the comparison with MySQL");
      } catch (TimeoutException e) {
        wait.checkCancelled("the comparison with MySQL");
      }
    }
  }
}
