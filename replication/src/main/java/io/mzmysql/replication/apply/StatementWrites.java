package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.copy.KnownPrograms;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.StoredPrograms;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reloads what DML may have changed when the binlog has its text in place of its rows. */
final class StatementWrites {
  private static final String REASON = "a session wrote with binlog_format = STATEMENT or MIXED";

  private final Draft draft;
  private final NameCase nameCase;
  private final XaTransactions xa;
  private final UnseenParents unseenParents;
  private final KnownPrograms programs;

  StatementWrites(
      Draft draft,
      ServerFacts server,
      XaTransactions xa,
      UnseenParents unseenParents,
      KnownPrograms programs) {
    this.draft = draft;
    this.xa = xa;
    this.unseenParents = unseenParents;
    this.programs = programs;
    nameCase = NameCase.of(server.lowerCaseTableNames());
  }

  /** The targets hold every table that the statement writes directly, or are empty. */
  void apply(Set<TableName> targets, QueryEvent event) {
    if (!targets.isEmpty() && targets.stream().allMatch(name -> name.database().equals("mysql"))) {
      return;
    }
    List<String> used = event.databases();
    Set<String> databases =
        used == null ? null : used.stream().map(nameCase::fold).collect(toSet());
    Predicate<TableName> written = written(targets, event);
    Stream.concat(targets.stream(), allTables().filter(written))
        .filter(name -> databases == null || databases.contains(name.database()))
        .forEach(name -> xa.lose(name, REASON));
    // MySQL names no database if a foreign key refers to one of the statement's tables.
    if (databases == null) {
      unseenParents.all().forEach(name -> xa.lose(name, UnseenParents.reason(name)));
    }
  }

  void loseAll(String reason) {
    allTables().forEach(name -> xa.lose(name, reason));
  }

  private Predicate<TableName> written(Set<TableName> targets, QueryEvent event) {
    StoredPrograms known = programs.current();
    Optional<Predicate<TableName>> byTriggers =
        known == null || targets.isEmpty()
            ? Optional.empty()
            : known.writtenByTriggers(targets, nameCase.fold(event.database()), text(event));
    return byTriggers.map(test -> test.or(this::mayBeMerged)).orElse(name -> true);
  }

  private static String text(QueryEvent event) {
    return Collation.byId(event.clientCollation())
        .map(Collation::characterSet)
        .orElse(CharacterSet.UTF8MB4)
        .decode(event.text());
  }

  /** A MERGE table writes to MyISAM tables that the statement does not name. */
  private boolean mayBeMerged(TableName name) {
    TableLayout layout = requireNonNull(draft.table(name)).layout();
    return layout != null && layout.definition().options().engine().equals("MyISAM");
  }

  private Stream<TableName> allTables() {
    return draft.tables(table -> true).stream().map(MirroredTable::name);
  }
}
