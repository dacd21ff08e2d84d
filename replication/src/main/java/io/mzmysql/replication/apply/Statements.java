package io.mzmysql.replication.apply;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.copy.Copier;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.FilePosition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.schema.ddl.AlterTable;
import io.mzmysql.replication.schema.ddl.CreateTable;
import io.mzmysql.replication.schema.ddl.Ddl;
import io.mzmysql.replication.schema.ddl.Effect;
import io.mzmysql.replication.upstream.ServerFacts;
import java.util.stream.Stream;

/** Follows the statements that the binlog has as text. */
final class Statements {
  private static final String NOT_UNDERSTOOD =
      "the binlog had a statement or event of an unknown kind";

  private final Writer writer;
  private final Draft draft;
  private final ServerFacts server;
  private final TableChanges tables;
  private final StatementWrites writes;
  private final Lookups lookups;
  private final Copier copier;

  Statements(
      Writer writer,
      ServerFacts server,
      TableChanges tables,
      StatementWrites writes,
      Lookups lookups,
      Copier copier) {
    this.writer = writer;
    this.server = server;
    this.tables = tables;
    this.writes = writes;
    this.lookups = lookups;
    this.copier = copier;
    draft = writer.draft();
  }

  void apply(QueryEvent event) {
    for (Effect effect : Ddl.effects(event, server)) {
      if (!(onTable(effect, event) || onDatabaseOrView(effect))) {
        other(effect, event);
      }
    }
    writer.afterCommit(copier::readPrograms);
  }

  private boolean onTable(Effect effect, QueryEvent event) {
    if (effect instanceof CreateTable create) {
      tables.create(create, mayPrecedeItsRows(event));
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
    } else if (effect instanceof Effect.Optimize optimize) {
      tables.optimize(optimize.asAlter());
    } else if (effect instanceof Effect.Rename rename) {
      copier.onRedefined(rename.from());
      copier.programs().onRename(rename.from());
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

  /**
   * Without GTIDs, MySQL logs CREATE TABLE ... SELECT as two transactions unless its DDL is atomic,
   * and never shows the state between them. Only the layout of the text tells that statement.
   */
  private boolean mayPrecedeItsRows(QueryEvent create) {
    return !create.atomic()
        && writer.position() instanceof FilePosition
        && new String(create.text(), ISO_8859_1).contains(" (\n  ");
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
      copier.programs().forget();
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
        writes.loseAll("a very large transaction was partly rolled back");
      }
    } else if (effect instanceof Effect.GrantsChanged) {
      accessChanged();
    } else if (effect instanceof Effect.Write write) {
      writes.apply(write.targets(), event);
    } else if (effect instanceof Effect.ProgramCreated) {
      copier.programs().forget();
    } else if (effect instanceof Effect.Unknown unknown && !unknown.names().isEmpty()) {
      unknown.names().forEach(copier::onRedefined);
      copier.programs().forget();
      unknown.names().forEach(name -> draft.rediscover(name, NOT_UNDERSTOOD));
    } else {
      distrustEverything();
    }
  }

  void accessChanged() {
    lookups.close();
    copier.programs().forget();
    draft.relist();
  }

  void distrustEverything() {
    rediscoverAll(NOT_UNDERSTOOD);
  }

  void rediscoverAll(String reason) {
    copier.programs().forget();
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
    copier.onRedefined(source);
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

  private Stream<TableName> allNames() {
    return Stream.concat(
        draft.tables(table -> true).stream().map(MirroredTable::name), draft.viewNames().stream());
  }
}
