package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The clauses of one ALTER TABLE. One that cannot be read does not hide the others. */
final class AlterClauses {
  final ColumnChanges columns = new ColumnChanges();
  final KeyChanges keys = new KeyChanges();
  final Constraints added;

  private final TableName table;
  private final Session session;
  private final OptionClauses options;
  private final List<Effect> laterEffects = new ArrayList<>();
  private @Nullable TableName newName;
  private @Nullable String rowChange;
  private @Nullable Function<TableDefinition, AlterClauses> resolution;
  private boolean importsRows;
  private Algorithm algorithm = Algorithm.DEFAULT;
  private boolean converts;
  private boolean understood = true;

  AlterClauses(TableName table, Session session) {
    this.table = table;
    this.session = session;
    this.added = new Constraints(session, table);
    this.options = new OptionClauses(session);
  }

  /** Says that which of the clauses count depends on the table, and gives those. */
  void dependOn(Function<TableDefinition, AlterClauses> thoseThatCount) {
    resolution = thoseThatCount;
  }

  /** Reads all that is left of the statement. */
  List<Effect> read(Tokens in) {
    int count = 0;
    for (; !in.atEnd() && !in.at(";"); count++) {
      int start = in.mark();
      try {
        clause(in);
      } catch (SyntaxException e) {
        understood = false;
        in.rewind(start);
        skipClause(in);
      }
      in.accept(",");
    }
    in.expectEnd();
    List<Effect> effects = new ArrayList<>(List.of(new AlterTable(table, session, this)));
    effects.addAll(laterEffects);
    if (newName != null && !newName.equals(table)) {
      effects.add(new Effect.Rename(table, newName));
      // With checks off, children follow the new name unless MySQL chose to copy the table.
      if (count > 1 && !session.foreignKeyChecks()) {
        effects.add(new Effect.MaybeOrphaned(newName));
      }
    }
    return effects;
  }

  private static void skipClause(Tokens in) {
    while (!in.atEnd() && !in.atAny(",", ";")) {
      if (in.at("(")) {
        in.parenthesizedText();
      } else {
        in.next();
      }
    }
  }

  private void clause(Tokens in) {
    if (options.acceptPartitioning(in)) {
      algorithm = Algorithm.COPY;
      return;
    }
    if (partitions(in) || method(in)) {
      return;
    }
    if (in.accept("ADD")) {
      add(in);
    } else if (in.accept("DROP")) {
      drop(in);
    } else if (in.acceptAny("CHANGE", "MODIFY")) {
      change(in, in.previous().is("CHANGE"));
    } else if (in.accept("ALTER")) {
      if (!keys.acceptAlter(in)) {
        in.accept("COLUMN");
        columns.edit(Names.read(in), in, session);
      }
    } else if (in.accept("RENAME")) {
      rename(in);
    } else if (!converts && in.accept("CONVERT", "TO")) {
      converts = true;
      algorithm = Algorithm.COPY;
    } else if (!options.accept(in)) {
      throw in.error("a clause of ALTER TABLE");
    }
  }

  private void add(Tokens in) {
    if (Constraints.isNext(in)) {
      added.read(in);
      return;
    }
    in.accept("COLUMN");
    if (in.accept("(")) {
      do {
        add(in);
      } while (in.accept(","));
      in.expect(")");
    } else {
      columns.add(new ColumnClause(Names.read(in), in, session, added), in);
    }
  }

  private void drop(Tokens in) {
    if (!keys.acceptDrop(in)) {
      in.accept("COLUMN");
      columns.drop(Names.read(in));
      in.acceptAny("RESTRICT", "CASCADE");
    }
  }

  private void change(Tokens in, boolean renames) {
    in.accept("COLUMN");
    String oldName = Names.read(in);
    String name = renames ? Names.read(in) : oldName;
    columns.rename(oldName, name);
    columns.replace(oldName, new ColumnClause(name, in, session, added), in);
  }

  private void rename(Tokens in) {
    if (in.acceptAny("COLUMN", "INDEX", "KEY")) {
      BiConsumer<String, String> rename =
          in.previous().is("COLUMN") ? columns::rename : keys::renameIndex;
      String oldName = Names.read(in);
      in.expect("TO");
      rename.accept(oldName, Names.read(in));
    } else {
      in.acceptAny("TO", "AS", "=");
      newName = session.tableName(in);
    }
  }

  /** Reads a clause on how to do the work, or on where the rows lie. */
  private boolean method(Tokens in) {
    if (in.acceptAny("ALGORITHM", "LOCK")) {
      in.accept("=");
      if (in.accept("COPY")) {
        algorithm = Algorithm.COPY;
      } else if (in.acceptAny("INSTANT", "INPLACE", "NOCOPY")) {
        algorithm = Algorithm.NO_COPY;
      } else {
        in.next();
      }
      return true;
    }
    if (in.accept("ORDER", "BY")) {
      algorithm = Algorithm.COPY;
      skipList(in);
      return true;
    }
    if (in.accept("DISCARD", "TABLESPACE") || in.accept("IMPORT", "TABLESPACE")) {
      rowChange = "replaced the tablespace";
      importsRows = true;
      return true;
    }
    return in.acceptAny("FORCE", "SECONDARY_LOAD", "SECONDARY_UNLOAD")
        || in.accept("ENABLE", "KEYS")
        || in.accept("DISABLE", "KEYS")
        || in.accept("WITH", "VALIDATION")
        || in.accept("WITHOUT", "VALIDATION");
  }

  /** Reads ADD PARTITION and its like, each of which ends the statement. */
  private boolean partitions(Tokens in) {
    if (!in.peek(1).is("PARTITION")) {
      return false;
    }
    if (in.accept("EXCHANGE", "PARTITION")) {
      Names.read(in);
      in.expect("WITH", "TABLE");
      rowChange = "exchanged a partition";
      importsRows = true;
      laterEffects.add(new Effect.Reload(session.tableName(in), "ALTER TABLE " + rowChange));
    } else if (in.acceptAny("DROP", "TRUNCATE", "REORGANIZE", "REPAIR", "DISCARD", "IMPORT")) {
      rowChange = "may have changed the rows of a partition";
      importsRows |= in.previous().is("IMPORT");
    } else if (!in.acceptAny("ADD", "COALESCE", "REBUILD", "ANALYZE", "CHECK", "OPTIMIZE")) {
      return false;
    }
    skipList(in);
    return true;
  }

  private static void skipList(Tokens in) {
    do {
      skipClause(in);
    } while (in.accept(","));
  }

  /** What the clauses did to the rows, apart from what the new definition shows. */
  @Nullable String rowChange() {
    return rowChange;
  }

  Algorithm algorithm() {
    return algorithm;
  }

  boolean namesEngine() {
    return options.namesEngine();
  }

  boolean importsRows() {
    return importsRows || !understood;
  }

  private static boolean hasGeneratedKey(TableDefinition table) {
    ColumnDefinition first = table.columns().get(0);
    return NameCase.same(first.name(), "my_row_id") && !first.visible();
  }

  TableDefinition applyTo(TableDefinition old) {
    if (resolution != null) {
      return resolution.apply(old).applyTo(old);
    }
    if (!understood) {
      throw new NotUnderstood("a clause that the mirror does not read");
    }
    if (converts && columns.declaresAny()) {
      throw new NotUnderstood("CONVERT TO beside a declared column");
    }
    Draft draft = new Draft(old, options.applyTo(old.options()));
    keys.applyTo(draft);
    if (session.mariaDb()) {
      MariaDbTables.requirePlain(old, columns);
      draft.checks.removeIf(check -> columns.restates(check.name()));
    }
    columns.applyTo(draft, table);
    if (hasGeneratedKey(old)
        && draft.columns.stream().skip(1).anyMatch(c -> c.id() == old.columns().get(0).id())) {
      // MySQL moves it back to the front under a setting that is not logged.
      throw new NotUnderstood("a column before the generated invisible primary key");
    }
    if (converts) {
      draft.columns.replaceAll(column -> Conversion.convert(column, draft.options.collation()));
    }
    return draft.finish(added, false);
  }
}
