package io.mzmysql.replication.poll;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.compare.Slice;
import io.mzmysql.replication.copy.Description;
import io.mzmysql.replication.copy.Exclusions;
import io.mzmysql.replication.copy.Jobs;
import io.mzmysql.replication.copy.Listing;
import io.mzmysql.replication.mirror.CopyProgress;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.Ledger;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.MirroredTable.Role;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.TableStatus;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Keeps the catalog in line with the dictionary. A table that must be copied is marked so at once,
 * which only makes its readers wait. Every other change waits for the commit of a poll. Runs as the
 * writer.
 */
final class Definitions {
  static final String CEASELESS_DDL = "DDL on it did not pause for a poll";
  private static final String REDEFINED = "its columns or its key changed";

  private final Writer writer;
  private final Draft draft;
  private final Layouts layouts;
  private final Tables tables;
  private final Jobs jobs;
  private final PollCorrector corrector;
  private final ServerFacts server;
  private Outline outline = Outline.NONE;

  /** Whether every name is to be described, whatever its mark. */
  private boolean doubted = true;

  private long changes;
  private final Set<TableName> gone = new HashSet<>();
  private final Map<TableName, ViewDefinition> views = new HashMap<>();

  /** The running tables that keep their rows under a new definition. */
  private final Map<TableName, MirroredTable> altered = new HashMap<>();

  Definitions(
      Writer writer,
      Layouts layouts,
      Tables tables,
      Jobs jobs,
      PollCorrector corrector,
      ServerFacts server) {
    this.writer = writer;
    this.layouts = layouts;
    this.tables = tables;
    this.jobs = jobs;
    this.corrector = corrector;
    this.server = server;
    draft = writer.draft();
  }

  Outline outline() {
    return outline;
  }

  /** Reads the names and the grants into the draft. */
  void list(Connection connection) throws SQLException {
    Listing listing = new Listing(writer);
    listing.read(connection, server, draft);
    listing.applyTo(draft);
    doubted = true;
  }

  /** How often they have had to be read, or tables set aside. */
  long changes() {
    return changes;
  }

  /** Whether some are to be read, whatever the dictionary says. */
  boolean areInDoubt() {
    return doubted || !due(outline).isEmpty();
  }

  /**
   * Says whether a poll can go on under the definitions that are known. It reads none.
   *
   * @param insist whether to have the readers of all that has changed wait, and go on with the rest
   */
  boolean confirm(Connection connection, boolean insist) throws SQLException {
    Outline now = outline.reread(connection, server, draft);
    Set<TableName> due = due(now);
    if (due.isEmpty() && now.agreesWith(outline)) {
      outline = now;
      return true;
    }
    if (insist) {
      changes++;
      forgetPending(due);
      due.forEach(name -> draft.restart(entry(name), CEASELESS_DDL));
      outline = outline.withDatabasesOf(now);
    }
    return insist;
  }

  /** Reads those that have changed. It may wait for DDL, so no table must be locked. */
  void refresh(Connection connection) throws SQLException {
    Outline now = outline.reread(connection, server, draft);
    Set<TableName> due = due(now);
    if (!due.isEmpty() || !now.agreesWith(outline)) {
      changes++;
      List<Description> descriptions = new ArrayList<>();
      for (TableName name : due) {
        if (now.marks().containsKey(name)) {
          descriptions.add(Description.read(entry(name), connection, server));
        }
      }
      corrector.allow(now);
      record(now, due, descriptions, connection);
      // A copy from an earlier link can go on, now that its definition is known to hold.
      jobs.resume(true);
    }
    outline = now;
    doubted = false;
  }

  private void forgetPending(Set<TableName> names) {
    gone.removeAll(names);
    views.keySet().removeAll(names);
    altered.keySet().removeAll(names);
  }

  private Set<TableName> due(Outline now) {
    Set<TableName> due = new TreeSet<>();
    draft.tables(table -> doubted || (table.isWaiting() && !isPending(table.name()))).stream()
        .map(MirroredTable::name)
        .forEach(due::add);
    if (doubted) {
      due.addAll(draft.viewNames());
    }
    if (doubted || !now.agreesWith(outline)) {
      Stream.concat(now.marks().keySet().stream(), outline.marks().keySet().stream())
          .filter(name -> doubted || hasOtherMark(name, now))
          .forEach(due::add);
    }
    return due;
  }

  private boolean hasOtherMark(TableName name, Outline now) {
    return !Objects.equals(now.marks().get(name), outline.marks().get(name));
  }

  /** Not so for a name that this link has yet to see. */
  private boolean hasNewMark(TableName name, Outline now) {
    return outline.marks().containsKey(name) && hasOtherMark(name, now);
  }

  private boolean isPending(TableName name) {
    return gone.contains(name) || views.containsKey(name);
  }

  private MirroredTable entry(TableName name) {
    MirroredTable known = draft.table(name);
    if (known == null) {
      return MirroredTable.named(name, Role.TABLE);
    }
    MirroredTable table = known.withName(name, Role.TABLE);
    return table.isStored()
        ? table
        : table.copying(MirroredTable.NOT_STORED, CopyProgress.waiting(false));
  }

  private void record(
      Outline now, Set<TableName> due, List<Description> descriptions, Connection connection)
      throws SQLException {
    now.databases().stream()
        .filter(database -> draft.database(database.name()) == null)
        .forEach(draft::put);
    List<MirroredTable> excluding = draft.tables(table -> !table.excluded().isEmpty());
    forgetPending(due);
    gone.addAll(due);
    for (Description description : descriptions) {
      MirroredTable entry = description.asked();
      TableDefinition definition = description.table();
      if (description.error() != null) {
        jobs.fail(entry, description.error());
      } else if (description.view() != null) {
        views.put(entry.name(), description.view());
      } else if (definition != null) {
        List<MirroredTable> origins =
            Stream.concat(
                    excluding.stream().filter(former -> mayHaveBecome(former, entry, now)),
                    excluding.stream().filter(former -> isNewlyLike(former, entry, definition)))
                .toList();
        recordTable(
            Exclusions.inherit(vouchedFor(entry, definition, connection), definition, origins),
            description,
            now);
      } else {
        continue;
      }
      gone.remove(entry.name());
    }
  }

  /** Lifts the doubt from a table whose excluded column went, if no stored value has changed. */
  private MirroredTable vouchedFor(MirroredTable entry, TableDefinition now, Connection connection)
      throws SQLException {
    if (!entry.isRunning()
        || !Exclusions.hasOnlyLostSome(entry, now)
        || !tables.isUnchanged(entry, connection)) {
      return entry;
    }
    draft.restart(entry, REDEFINED);
    return entry(entry.name()).withLayout(null, entry.excluded());
  }

  private boolean mayHaveBecome(MirroredTable former, MirroredTable entry, Outline now) {
    boolean replaced = hasNewMark(former.name(), now);
    if (entry.layout() == null) {
      return replaced || !now.marks().containsKey(former.name());
    }
    return replaced
        && Objects.equals(outline.marks().get(former.name()), now.marks().get(entry.name()));
  }

  /** A listing may have named the table, or its name may have stood for another one. */
  private static boolean isNewlyLike(
      MirroredTable original, MirroredTable entry, TableDefinition now) {
    TableLayout known = entry.layout();
    return Exclusions.mayBeCopy(now, original)
        && (known == null || !Exclusions.mayBeCopy(known.definition(), original));
  }

  private void recordTable(MirroredTable entry, Description description, Outline now) {
    MirroredTable next = description.laidOut(entry, layouts);
    // Even if the DDL was undone, the copy may have read spans in another order of the key.
    boolean spoiled = entry.isCopying() && hasNewMark(entry.name(), now);
    if (next.status() == TableStatus.FAILED) {
      draft.put(next);
    } else if (!entry.isStored() || spoiled || !keepsRows(entry, next.knownLayout())) {
      startCopy(next, description.size());
    }
  }

  private boolean keepsRows(MirroredTable table, TableLayout fresh) {
    TableLayout old = table.knownLayout();
    if (!shape(old).equals(shape(fresh)) || Slice.canCut(old) != Slice.canCut(fresh)) {
      return false;
    }
    if (old.definition().equals(fresh.definition())) {
      return true;
    }
    Optional<MirroredTable> next =
        layouts
            .altered(table, fresh.definition(), Map.of())
            .filter(each -> table.isRunning() && old.canBecome(each.knownLayout()));
    next.ifPresent(each -> altered.put(table.name(), each));
    return next.isPresent();
  }

  /** The stored columns, each with its type in MySQL and as it is served. */
  private static List<List<Object>> shape(TableLayout layout) {
    List<List<Object>> shape = new ArrayList<>();
    for (MirroredColumn column : layout.columns()) {
      ColumnDefinition upstream =
          layout.definition().column(column.definition().id()).orElseThrow();
      shape.add(List.of(upstream.id(), upstream.name(), upstream.type(), column.type()));
    }
    return shape;
  }

  private void startCopy(MirroredTable laidOut, Dictionary.Size size) {
    draft.restart(laidOut, REDEFINED);
    MirroredTable waiting = requireNonNull(draft.table(laidOut.name()));
    MirroredTable counted = waiting.withHistory(waiting.history().withRows(0, size.rows()));
    new Ledger(writer, jobs.startRanges(counted, size.averageRowLength())).create();
  }

  /** The stored tables that MySQL still has as tables. */
  List<MirroredTable> stored() {
    return draft.tables(table -> table.isStored() && !isPending(table.name()));
  }

  /** A table under its present definition, which the open transaction gives it if it is new. */
  MirroredTable redefine(MirroredTable table) {
    MirroredTable next = altered.get(table.name());
    return next == null || next.storeId() != table.storeId()
        ? table
        : requireNonNull(writer.alterTable(table, next));
  }

  /** Puts in the draft what has waited for a poll, which is about to commit. */
  void publish() {
    gone.forEach(draft::remove);
    views.values().forEach(draft::put);
    Set<String> names = new HashSet<>(draft.databaseNames());
    for (DatabaseDefinition database : outline.databases()) {
      names.remove(database.name());
      if (!database.equals(draft.database(database.name()))) {
        draft.put(database);
      }
    }
    names.forEach(draft::removeDatabase);
    gone.clear();
    views.clear();
    altered.clear();
  }
}
