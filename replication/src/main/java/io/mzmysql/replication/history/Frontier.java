package io.mzmysql.replication.history;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.Former;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Past;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.store.View;
import java.sql.SQLNonTransientException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a subscription has planned its output, and the table that its name stands for there. */
final class Frontier {
  private final TableName name;
  private MirroredTable table;
  private long version;

  Frontier(MirroredTable table, long version) {
    name = table.name();
    this.table = table;
    this.version = version;
  }

  /** Every change up to this version is planned. */
  long version() {
    return version;
  }

  /** Plans the changes up to a later version that the view holds. A failure ends the list. */
  List<Run> advance(View<MirrorState> view, long target) {
    List<Run> runs = new ArrayList<>();
    MirrorState state = view.state();
    while (version < target) {
      if (state.past().denied().contains(table.storeId())) {
        return end(runs, "the account may no longer read it");
      }
      Former former = state.past().at(name, version);
      long last = former == null ? target : Math.min(target, former.until() - 1);
      long after = Math.max(version, table.firstVersion());
      if (last > after) {
        runs.add(new Run.Transactions(PastState.read(view, table, last), after, last));
      }
      version = last;
      if (last < target) {
        Former following = state.past().at(name, last + 1);
        MirroredTable next = following == null ? state.catalog().table(name) : following.table();
        String obstacle = obstacle(next, state.past());
        if (obstacle != null) {
          return end(runs, obstacle);
        }
        cross(view, requireNonNull(next), runs);
      }
    }
    return runs;
  }

  private @Nullable String obstacle(@Nullable MirroredTable next, Past past) {
    if (next == null) {
      return "the table was dropped or renamed";
    }
    if (!next.isRunning()
        || next.reloads() != table.reloads()
        || past.denied().contains(next.storeId())) {
      return "the table had to be copied again (a reload)";
    }
    return shape(next).equals(shape(table)) ? null : "its columns changed";
  }

  private static List<List<Object>> shape(MirroredTable table) {
    return table.knownLayout().columns().stream()
        .map(column -> List.<Object>of(column.name(), column.type(), column.definition().visible()))
        .toList();
  }

  /**
   * Passes a version that changed the table's definition, or replaced its rows, as TRUNCATE does.
   */
  private void cross(View<MirrorState> view, MirroredTable next, List<Run> runs) {
    long at = version + 1;
    if (next.storeId() == table.storeId()) {
      runs.add(new Run.Transactions(PastState.read(view, next, at), version, at));
    } else {
      runs.add(new Run.Contents(PastState.read(view, table, version), at, -1));
      runs.add(new Run.Contents(PastState.read(view, next, at), at, 1));
    }
    table = next;
    version = at;
  }

  private List<Run> end(List<Run> runs, String reason) {
    runs.add(
        new Run.Failure(
            new SQLNonTransientException(
                "The subscription to %s ends after version %d, because %s. Subscribe again, with a snapshot."
                    .formatted(name, version, reason),
                "55000")));
    return runs;
  }
}
