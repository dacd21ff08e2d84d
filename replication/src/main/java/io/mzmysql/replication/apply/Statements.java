package io.mzmysql.replication.apply;

import static java.util.stream.Collectors.toSet;

import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.schema.ddl.AlterTable;
import io.mzmysql.replication.schema.ddl.CreateTable;
import io.mzmysql.replication.schema.ddl.Ddl;
import io.mzmysql.replication.schema.ddl.Effect;
import io.mzmysql.replication.upstream.ServerFacts;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the statements that the binlog has as text. */
final class Statements {
  private static final String NOT_UNDERSTOOD =
      "the binlog had a statement or event of an unknown kind";

  private final Writer writer;
  private final Draft draft;
  private final ServerFacts server;
  private final TableChanges tables;
  private final XaTransactions xa;
  private final Lookups lookups;
  private final Consumer<TableName> onRedefined;

  /** The last parameter hears of each name that DDL gives another definition, mirrored or not. */
  Statements(
      Writer writer,
      ServerFacts server,
      TableChanges tables,
      XaTransactions xa,
      Lookups lookups,
      Consumer<TableName> onRedefined) {
    this.writer = writer;
    this.server = server;
    this.tables = tables;
    this.xa = xa;
    this.lookups = lookups;
    this.onRedefined = onRedefined;
    draft = writer.draft();
  }

  void apply(QueryEvent event) {
    for (Effect effect : Ddl.effects(event, server)) {
      if (!(onTable(effect) || onDatabaseOrView(effect))) {
        other(effect, event);
      }
    }
  }

  private boolean onTable(Effect effect) {
    if (effect instanceof CreateTable create) {
      tables.create(create);
      rereadViewsOn(create.name());
    } else if (effect instanceof Effect.CreateLike like) {
      tables.create(like);
      rereadViewsOn(like.name());
    } else if (effect instanceof Effect.DropTable drop) {
      tables.drop(drop.name());
    } else if (effect instanceof Effect.Truncate truncate) {
      tables.truncate(truncate.name());
    } else if (effect instanceof Effect.Reload reload) {
      draft.reload(reload.name(), reload.reason());
    } else if (effect instanceof AlterTable alter) {

      tables.alter(alter);
      rereadViewsOn(alter.name());
    } else if (effect instanceof Effect.Rename rename) {
      onRedefined.accept(rename.from());

      tables.rename(rename.from(), rename.to());
      rereadViewsOn(rename.to());
    } else if (effect instanceof Effect.MaybeOrphaned orphaned) {
      draft
          .graph()
          .children(orphaned.parent())
          .toList()
          .forEach(
              child ->
                  draft.rediscover(child, "its parent was renamed with foreign_key_checks = 0"));
    } else {
      return false;
    }
    return true;
  }

  private boolean onDatabaseOrView(Effect effect) {
    if (effect instanceof Effect.CreateDatabase create) {
      createDatabase(create);
    } else if (effect instanceof Effect.AlterDatabase alter) {
      if (draft.database(alter.database().name()) != null) {
        draft.put(alter.database());
      }
    } else if (effect instanceof Effect.DropDatabase drop) {
      draft.removeDatabase(drop.name());
      allNames().filter(name -> name.database().equals(drop.name())).forEach(draft::remove);
    } else if (effect instanceof Effect.ViewChanged view) {
      MirroredTable table = draft.table(view.name());
      if (draft.selects(view.name()) && (table == null || table.isWaiting())) {
        draft.put(MirroredTable.named(view.name(), MirroredTable.Role.VIEW));
      }
      rereadViewsOn(view.name());
    } else if (effect instanceof Effect.DropView drop) {
      dropView(drop.name());
    } else {
      return false;
    }
    return true;
  }

  private void other(Effect effect, QueryEvent event) {
    if (effect instanceof Effect.Savepoint savepoint) {
      writer.savepoint(savepoint.name());
    } else if (effect instanceof Effect.RollbackTo rollback) {
      if (!writer.rollBackTo(rollback.name())) {
        allNames().forEach(name -> lose(name, "a very large transaction was partly rolled back"));
      }
    } else if (effect instanceof Effect.GrantsChanged) {
      accessChanged();
    } else if (effect instanceof Effect.Write write) {
      statementFormatWrite(write.targets(), event.databases());
    } else if (effect instanceof Effect.Unknown unknown && !unknown.names().isEmpty()) {
      unknown.names().forEach(onRedefined);
      unknown.names().forEach(name -> draft.rediscover(name, NOT_UNDERSTOOD));
    } else {
      distrustEverything();
    }
  }

  void accessChanged() {
    lookups.close();
    draft.relist();
  }

  void distrustEverything() {
    rediscoverAll(NOT_UNDERSTOOD);
  }

  void rediscoverAll(String reason) {
    allNames().forEach(name -> draft.rediscover(name, reason));
    draft.relist();
  }

  private void createDatabase(Effect.CreateDatabase create) {
    String name = create.database().name();
    if (!draft.selects(name) || (create.ifNotExists() && draft.database(name) != null)) {
      return;
    }
    if (lookups.readsWhole(new TableName(name, ""))) {
      draft.put(create.database());
    } else {
      draft.relist();
    }
  }

  /** A view's column types follow those of what it reads, and an invalid one may now be valid. */
  private void rereadViewsOn(TableName source) {
    onRedefined.accept(source);
    for (TableName name : draft.viewNames()) {
      ViewDefinition view = draft.view(name);
      if (view != null && view.mayRead(source)) {
        draft.put(MirroredTable.named(name, MirroredTable.Role.VIEW));
        rereadViewsOn(name);
      }
    }
  }

  private void dropView(TableName name) {
    MirroredTable table = draft.table(name);
    if (table == null || table.role() == MirroredTable.Role.VIEW) {
      draft.remove(name);
    } else if (table.isWaiting()) {
      draft.restart(table, NOT_UNDERSTOOD);
    }
  }

  /**
   * Triggers and stored functions cannot be seen with SELECT alone, so the whole of each database
   * that MySQL says the statement used is reloaded; if it does not say, everything is.
   */
  private void statementFormatWrite(Set<TableName> targets, @Nullable List<String> used) {
    if (!targets.isEmpty() && targets.stream().allMatch(name -> name.database().equals("mysql"))) {
      return;
    }
    NameCase nameCase = NameCase.of(server.lowerCaseTableNames());
    Set<String> databases =
        used == null ? null : used.stream().map(nameCase::fold).collect(toSet());
    Stream.concat(targets.stream(), allNames())
        .filter(name -> databases == null || databases.contains(name.database()))
        .forEach(name -> lose(name, "a session wrote with binlog_format = STATEMENT or MIXED"));
  }

  private void lose(TableName name, String reason) {
    if (xa.isOpen()) {
      xa.holdLoss(name);
    } else {
      draft.reloadWithDescendants(name, reason);
    }
  }

  private Stream<TableName> allNames() {
    return Stream.concat(
        draft.tables(table -> true).stream().map(MirroredTable::name), draft.viewNames().stream());
  }
}
