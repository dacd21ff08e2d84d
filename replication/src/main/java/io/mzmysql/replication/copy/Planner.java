package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.mirror.CascadeGraph;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.MirroredTable.Role;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.StoredPrograms;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads names and definitions, and takes waiting tables to the start of their copies. A definition
 * counts only once the stream has passed its reading with no DDL on the table. Guarded by the
 * writer.
 */
final class Planner {
  private static final int NAMES_PER_CONNECTION = 32;

  private final CopyContext context;
  private final Draft draft;
  private final Layouts layouts;
  private final Jobs jobs;
  private final Pacing pacing;
  private final LostNames lostNames;
  private final Consumer<Backlog> replay;

  /** The names that DDL touched while definitions were being read. */
  private final Set<TableName> redefined = new HashSet<>();

  private final KnownPrograms programs = new KnownPrograms();
  private boolean listing;
  private boolean describing;
  private long wakeAt = System.nanoTime();

  Planner(CopyContext context, Layouts layouts, Jobs jobs, Consumer<Backlog> replay) {
    this.context = context;
    this.layouts = layouts;
    this.jobs = jobs;
    this.replay = replay;
    pacing = jobs.pacing();
    draft = context.draft();
    lostNames = new LostNames(draft);
  }

  void onRedefined(TableName name) {
    if (describing) {
      redefined.add(name);
    }
  }

  /** Starts whatever reading is due and is not under way. */
  void plan() {
    if (!draft.listed() && !listing) {
      list();
    }
    if (!describing) {
      describeDue();
    }
    readPrograms();
  }

  KnownPrograms programs() {
    return programs;
  }

  /** Reads the stored programs, unless they are known or another reading brings them. */
  void readPrograms() {
    if (programs.needsReading()) {
      ask(connection -> {}, () -> {});
    }
  }

  private void list() {
    listing = true;
    Listing result = new Listing(context.writer());
    ask(
        connection -> result.read(connection, context.upstream().facts(), draft),
        () -> {
          listing = false;
          result.applyTo(draft);
          plan();
        });
  }

  /**
   * Reads on a new connection, which knows the present grants, and acts at the upper mark. The
   * stored programs come along when they are due, which saves a login.
   */
  private void ask(Connections.Work reading, Runnable atMark) {
    boolean withPrograms = programs.needsReading();
    if (withPrograms) {
      programs.startReading();
    }
    Workers.Task task =
        () -> {
          try (Connection connection = context.upstream().connect()) {
            context.corrector().awaitVisible(connection);
            reading.run(connection);
            context
                .corrector()
                .atUpperMark(
                    connection, withPrograms ? accepting(programsOn(connection), atMark) : atMark);
          }
        };
    context.workers().plan(task);
  }

  /** They only narrow reloads, so a server that cannot list them is mirrored all the same. */
  private static StoredPrograms programsOn(Connection connection) throws SQLException {
    try {
      return StoredPrograms.read(connection);
    } catch (SQLException e) {
      if (CopyErrors.mayPass(e)) {
        throw e;
      }
      return StoredPrograms.unseen();
    }
  }

  private Runnable accepting(StoredPrograms read, Runnable next) {
    return () -> {
      programs.accept(read);
      next.run();
      readPrograms();
    };
  }

  private void describeDue() {
    List<TableName> waiting =
        draft.tables(MirroredTable::isWaiting).stream().map(MirroredTable::name).toList();
    List<TableName> due =
        waiting.stream().filter(name -> pacing.millisUntilDue(name) == 0).toList();
    if (!due.isEmpty()) {
      describe(CascadeGraph.closure(due, this::waitingKin).stream().map(draft::table).toList());
    } else if (!waiting.isEmpty()) {
      wakeIn(waiting.stream().mapToLong(pacing::millisUntilDue).min().orElseThrow());
    }
  }

  /** The waiting tables that this one cannot start without. */
  private Stream<TableName> waitingKin(TableName name) {
    return Stream.concat(draft.ancestors(name).map(MirroredTable::name), snapshotKin(name))
        .filter(kin -> requireNonNull(draft.table(kin)).isWaiting());
  }

  /** The neighbours that share a snapshot with this table. */
  private Stream<TableName> snapshotKin(TableName name) {
    CascadeGraph graph = draft.graph();
    return awaitsSnapshot(name)
        ? Stream.concat(graph.parents(name), graph.children(name)).filter(this::awaitsSnapshot)
        : Stream.empty();
  }

  private boolean awaitsSnapshot(TableName name) {
    MirroredTable table = draft.table(name);
    return table != null
        && table.isWaiting()
        && table.needsSnapshot()
        && table.role() == Role.TABLE;
  }

  private void wakeIn(long millis) {
    long now = System.nanoTime();
    long at = now + TimeUnit.MILLISECONDS.toNanos(millis);
    if (wakeAt - now <= 0 || at - wakeAt < 0) {
      wakeAt = at;
      context.workers().later(millis + 1, () -> context.writer().submit(this::plan));
    }
  }

  private void describe(List<MirroredTable> batch) {
    describing = true;
    int parts = Math.min(Workers.READERS, 1 + batch.size() / NAMES_PER_CONNECTION);
    Map<TableName, Description> results = new ConcurrentHashMap<>();
    AtomicInteger partsLeft = new AtomicInteger(parts);
    Runnable onPartDone =
        () -> {
          if (partsLeft.decrementAndGet() == 0) {
            accept(results);
          }
        };
    for (int i = 0; i < parts; i++) {
      List<MirroredTable> part =
          batch.subList(i * batch.size() / parts, (i + 1) * batch.size() / parts);
      ask(connection -> read(part, connection, results), onPartDone);
    }
  }

  private void read(
      List<MirroredTable> tables, Connection connection, Map<TableName, Description> results)
      throws SQLException {
    for (MirroredTable table : tables) {
      results.put(table.name(), Description.read(table, connection, context.upstream().facts()));
    }
  }

  private void accept(Map<TableName, Description> results) {
    Map<TableName, Description> ready = new HashMap<>();
    lostNames.onDescribed(results);
    results.forEach(
        (name, description) -> {
          if (isCurrent(description) && record(description)) {
            ready.put(name, description);
          }
        });
    results.keySet().stream()
        .flatMap(name -> draft.missingParents(name).stream())
        .toList()
        .forEach(parent -> draft.put(MirroredTable.named(parent, Role.PARENT)));
    start(ready);
    lostNames.forgetIfSettled();
    describing = false;
    redefined.clear();
    plan();
  }

  private boolean isCurrent(Description description) {
    return draft.isSameAttempt(description.asked())
        && redefined.stream().noneMatch(description::dependsOn);
  }

  /** Puts a description in the catalog, and says whether it is of a table to copy. */
  private boolean record(Description description) {
    MirroredTable asked = requireNonNull(draft.table(description.asked().name()));
    TableDefinition definition = description.table();
    boolean selected = draft.selects(asked.name());
    MirroredTable table = asked.withName(asked.name(), selected ? Role.TABLE : Role.PARENT);
    if (description.error() != null) {
      jobs.fail(table, description.error());
    } else if (definition == null && !selected) {
      draft.put(table.withLayout(null, Map.of()).failed("the account cannot see it."));
    } else if (description.view() != null) {
      draft.put(description.view());
    } else if (definition == null) {
      draft.remove(table.name());
    } else if (!selected) {
      draft.put(layouts.fresh(table, definition).running(MirroredTable.NOT_STORED));
    } else {
      MirroredTable entry = lostNames.inherit(table, definition);
      return recordTable(description.laidOut(entry, layouts), description);
    }
    return false;
  }

  private boolean recordTable(MirroredTable table, Description description) {
    boolean copies = table.isCopying();
    draft.put(
        copies ? table.withHistory(table.history().withRows(0, description.size().rows())) : table);
    return copies;
  }

  /** Starts the tables whose waiting kin are all ready too. The others are described again. */
  private void start(Map<TableName, Description> ready) {
    List<TableName> startable =
        ready.keySet().stream()
            .filter(
                name ->
                    ready
                        .keySet()
                        .containsAll(CascadeGraph.closure(List.of(name), this::waitingKin)))
            .sorted()
            .toList();
    for (TableName name : startable) {
      MirroredTable table = requireNonNull(draft.table(name));
      if (!table.isWaiting()) {
        continue;
      }
      if (table.needsSnapshot() || table.knownLayout().isMultiset()) {
        jobs.startSnapshot(CascadeGraph.closure(List.of(name), this::snapshotKin), replay);
      } else {
        jobs.startRanges(table, requireNonNull(ready.get(name)).size().averageRowLength());
      }
    }
  }
}
