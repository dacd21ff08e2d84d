package io.mzmysql.replication.mirror;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link Past} and the {@link CommitTimes} as the writer commits. Guarded by the writer.
 *
 * <p>The mirror's own actions take versions too, but only an upstream transaction makes another
 * state of MySQL. So a copy during which MySQL changed nothing in the mirror also gives the table
 * as it was when the copy began, and no version of it is out of reach.
 */
public final class Chronicle {
  private final Writer writer;
  private Past past;
  private CommitTimes times;
  private Catalog recorded;
  private long nextExpiry;

  /** The last version at which MySQL's state moved, and the position then. */
  private long movedVersion;

  private @Nullable Position movedTo;
  private long restartMicros;

  Chronicle(Writer writer, MirrorState state) {
    this.writer = writer;
    times = state.times();
    recorded = state.catalog();
    past = state.past();
    setFormers(past.formers());
  }

  public Past past() {
    return past;
  }

  CommitTimes times() {
    return times;
  }

  /** Says that the open transaction leaps to the state that MySQL holds at this time. */
  public void leapTo(long micros) {
    restartMicros = micros;
  }

  /** Names all the store tables whose history may not be read. */
  public void deny(Set<Long> storeIds) {
    past = new Past(past.formers(), storeIds, past.lost());
  }

  /** Notes that the open transaction, which has a version, brings MySQL's state to a position. */
  void recordMove(Position position) {
    long version = writer.version();
    long previous = writer.store().version();
    if (movedVersion == 0 && version > previous + 1) {
      List<Past.Lost> lost = new ArrayList<>(past.lost());
      lost.add(new Past.Lost(previous, version));
      past = new Past(past.formers(), past.denied(), lost);
    }
    movedVersion = version;
    movedTo = position;
    if (restartMicros != 0 && times.lastMicros() != 0) {
      times = times.plus(times.lastMicros() + 1, false, writer);
    }
    times = times.plus(Math.max(restartMicros, position.commitMicros()), true, writer);
    restartMicros = 0;
  }

  /** Records what the names stood for until the open transaction. */
  void recordCatalog(Catalog now, Set<TableName> changed, Position position) {
    if (!position.equals(movedTo) && changed.stream().anyMatch(name -> beginsCopy(name, now))) {
      // The changes to a table that waits for its copy take no version.
      recordMove(position);
    }
    List<Former> added = new ArrayList<>();
    for (TableName name : changed) {
      MirroredTable old = recorded.table(name);
      ViewDefinition oldView = recorded.view(name);
      if (!isAlike(old, now.table(name)) || !Objects.equals(oldView, now.view(name))) {
        long until = old != null && wasQuietCopy(old, now) ? movedVersion : writer.version();
        added.add(new Former(name, writer.version(), until, summary(old), oldView));
      }
    }
    if (added.stream().anyMatch(each -> each.until() > movedVersion && endsCopy(each))) {
      times = times.plus(position.commitMicros(), true, writer);
    }
    if (!added.isEmpty()) {
      setFormers(Stream.concat(past.formers().stream(), added.stream()).toList());
    }
    recorded = now;
  }

  private boolean beginsCopy(TableName name, Catalog now) {
    MirroredTable old = recorded.table(name);
    MirroredTable table = now.table(name);
    return table != null
        && table.isCopying()
        && table.isStored()
        && (old == null || old.storeId() != table.storeId());
  }

  private static boolean endsCopy(Former former) {
    return former.table() != null && former.table().isCopying();
  }

  private boolean wasQuietCopy(MirroredTable old, Catalog now) {
    MirroredTable table = now.table(old.name());
    return old.isCopying()
        && (table == null
            ? now.view(old.name()) != null
            : table.isRunning()
                && table.storeId() == old.storeId()
                && movedVersion <= table.firstVersion());
  }

  private static boolean isAlike(@Nullable MirroredTable a, @Nullable MirroredTable b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return a.status() == b.status()
        && (!a.isRunning() || (a.storeId() == b.storeId() && a.knownLayout().equals(b.layout())));
  }

  /** Of a table that could not be read, only the reason matters. */
  private static @Nullable MirroredTable summary(@Nullable MirroredTable table) {
    if (table == null || table.isRunning()) {
      return table;
    }
    MirroredTable bare = MirroredTable.named(table.name(), table.role());
    return table.error() == null ? bare : bare.failed(table.error());
  }

  /** Drops the store tables that the catalog has let go, except those that hold history. */
  void release(Set<Long> unused) {
    unused.remove(times.storeId());
    Set<Long> kept = unused.isEmpty() ? Set.of() : past.lastForms().keySet();
    for (long id : unused) {
      if (kept.contains(id)) {
        writer.transaction().retire(id);
      } else {
        writer.transaction().drop(id);
      }
    }
  }

  boolean hasExpired() {
    return nextExpiry <= writer.store().horizon();
  }

  /** Forgets what lies before the store's horizon. Runs as an action. */
  void expire() {
    long horizon = writer.store().horizon();
    Set<Long> unused = retired();
    setFormers(past.formers().stream().filter(former -> former.until() > horizon).toList());
    unused.removeAll(past.lastForms().keySet());
    unused.forEach(id -> writer.transaction().drop(id));
  }

  /** Takes the columns that the options now exclude out of all history. Runs as an action. */
  public void eraseExcluded(Layouts layouts) {
    // By the store's ids, so that a column also goes under its earlier and later names.
    Map<Long, Set<Integer>> excluded = new HashMap<>();
    for (MirroredTable table : past.storedTables()) {
      for (int column : layouts.excludedStoreColumns(table)) {
        excluded.computeIfAbsent(table.storeId(), id -> new HashSet<>()).add(column);
      }
    }
    Set<Long> retired = retired();
    retired.retainAll(excluded.keySet());
    setFormers(
        past.formers().stream().map(each -> without(each, excluded.get(each.storeId()))).toList());
    Map<Long, MirroredTable> left = past.lastForms();
    for (long id : retired) {
      MirroredTable table = left.get(id);
      if (table == null) {
        writer.transaction().drop(id);
      } else {
        writer.transaction().erase(id, table.knownLayout().schema());
      }
    }
  }

  private static Former without(Former former, @Nullable Set<Integer> storeColumns) {
    if (storeColumns == null) {
      return former;
    }
    MirroredTable table = requireNonNull(former.table());
    TableLayout layout = table.knownLayout().without(storeColumns);
    return former.with(
        layout.schema().sortsLike(table.knownLayout().schema())
            ? table.withLayout(layout, table.excluded())
            : table
                .withLayout(null, Map.of())
                .failed(
                    "its history was erased, because excludeColumns names a column of its key."));
  }

  /** The store tables that serve only history. */
  private Set<Long> retired() {
    Set<Long> ids = new HashSet<>(past.lastForms().keySet());
    recorded.entries().values().forEach(table -> ids.remove(table.storeId()));
    return ids;
  }

  private void setFormers(List<Former> formers) {
    past = past.withFormers(formers);
    nextExpiry = formers.stream().mapToLong(Former::until).min().orElse(Long.MAX_VALUE);
  }
}
