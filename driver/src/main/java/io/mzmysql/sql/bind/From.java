package io.mzmysql.sql.bind;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.parse.Syntax.Name;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Slots;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A FROM clause, or a part of one.
 *
 * @param columns what an unqualified name may stand for, in the order of {@code *}
 * @param join gives the rows. It is asked once the whole SELECT is bound, since what a table reads
 *     depends on which of its columns any clause names
 */
record From(List<Source> sources, List<Column> columns, Supplier<Join> join) implements Names {
  static final From NOTHING = new From(List.of(), List.of(), () -> Join.ONE_ROW);

  /**
   * One table, as a qualified name sees it.
   *
   * @param aliases its name in the query, then any other that it answers to
   */
  record Source(
      @Nullable String database, List<String> aliases, NameCase nameCase, List<Column> columns) {
    boolean isNamed(@Nullable String otherDatabase, String table) {
      return aliases.stream().anyMatch(alias -> same(alias, table))
          && (otherDatabase == null || (database != null && same(database, otherDatabase)));
    }

    private boolean same(String a, String b) {
      return nameCase.fold(a).equals(nameCase.fold(b));
    }
  }

  static From of(Source source, Supplier<Join> join) {
    return new From(List.of(source), source.columns(), join);
  }

  @Override
  public @Nullable Column find(Name name, String clause) {
    List<Column> found = candidates(name);
    if (found.size() > 1) {
      throw Errors.ambiguous(name, clause);
    }
    return found.isEmpty() ? null : found.get(0);
  }

  List<Column> candidates(Name name) {
    return columnsOf(name.database(), name.table()).filter(c -> c.isNamed(name.column())).toList();
  }

  /** The columns of one table, or of all if none is named. */
  Stream<Column> columnsOf(@Nullable String database, @Nullable String table) {
    return table == null
        ? columns.stream()
        : sources.stream()
            .filter(source -> source.isNamed(database, table))
            .flatMap(source -> source.columns().stream());
  }

  /** The full name of the column that reads a slot, for an error. */
  String nameOf(int slot) {
    for (Source source : sources) {
      for (Column column : source.columns()) {
        if ((column.visible() || column.origin() != null) && Slots.read(column.value()).get(slot)) {
          return new Name(source.database(), source.aliases().get(0), column.name()).toString();
        }
      }
    }
    return "?";
  }

  /** The same tables, where any column may be NULL. */
  From nullable() {
    List<Source> changed =
        sources.stream()
            .map(s -> new Source(s.database(), s.aliases(), s.nameCase(), nullable(s.columns())))
            .toList();
    return new From(changed, nullable(columns), join);
  }

  private static List<Column> nullable(List<Column> columns) {
    return columns.stream().map(column -> column.map(From::nullable)).toList();
  }

  private static Expression nullable(Expression value) {
    return value.rewrite(
        node ->
            node instanceof Slot slot
                ? new Slot(slot.index(), slot.type(), true, slot.coercibility())
                : null);
  }
}
