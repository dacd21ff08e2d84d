package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one ALTER TABLE does to columns. Its clauses do not run one after another: DROP, CHANGE and
 * ALTER name the old columns, so two can swap names, while AFTER names the new ones.
 */
final class ColumnChanges {
  /**
   * A column to add or to move.
   *
   * @param after the column before it; empty for FIRST, null for the end
   */
  private record Placement(@Nullable String oldName, ColumnClause column, @Nullable String after) {}

  private final Set<String> dropped = new HashSet<>();
  private final Map<String, String> newNames = new HashMap<>();
  private final Map<String, ColumnClause> replaced = new HashMap<>();
  private final List<Map.Entry<String, UnaryOperator<ColumnDefinition>>> edits = new ArrayList<>();
  private final List<Placement> placements = new ArrayList<>();

  void add(ColumnClause column, Tokens in) {
    placements.add(new Placement(null, column, place(in)));
  }

  void replace(String oldName, ColumnClause column, Tokens in) {
    replaced.put(key(oldName), column);
    String after = place(in);
    if (after != null) {
      placements.add(new Placement(oldName, column, after));
    }
  }

  private static @Nullable String place(Tokens in) {
    if (in.accept("FIRST")) {
      return "";
    }
    return in.accept("AFTER") ? Names.read(in) : null;
  }

  void drop(String name) {
    dropped.add(key(name));
  }

  void rename(String oldName, String newName) {
    newNames.put(key(oldName), newName);
  }

  /** Reads what follows ALTER COLUMN and the name. */
  void edit(String name, Tokens in, Session session) {
    UnaryOperator<ColumnDefinition> edit;
    if (in.accept("SET", "DEFAULT")) {
      DefaultClause value = DefaultClause.read(in, session);
      edit =
          column ->
              column.has(Attribute.AUTO_INCREMENT)
                  ? column
                  : column.withDefault(value.of(column.type()));
    } else if (in.accept("DROP", "DEFAULT")) {
      edit = ColumnChanges::withoutDefault;
    } else {
      boolean invisible = in.accept("SET", "INVISIBLE");
      if (!invisible) {
        in.expect("SET", "VISIBLE");
      }
      edit = column -> column.with(Attribute.INVISIBLE, invisible);
    }
    edits.add(Map.entry(name, edit));
  }

  /** The dictionary shows no difference for TEXT and BLOB, nor does a row get another value. */
  private static ColumnDefinition withoutDefault(ColumnDefinition column) {
    boolean showsNull = column.nullable() && CreateTableText.isLong(column.type());
    return column.withDefault(showsNull ? ColumnDefault.NULL : ColumnDefault.NONE);
  }

  String newName(String oldName) {
    return newNames.getOrDefault(key(oldName), oldName);
  }

  void applyTo(Draft draft, TableName table) {
    Stream.concat(dropped.stream(), newNames.keySet().stream()).forEach(draft::column);
    for (Map.Entry<String, UnaryOperator<ColumnDefinition>> edit : edits) {
      ColumnDefinition column = draft.column(edit.getKey());
      draft.columns.set(draft.columns.indexOf(column), edit.getValue().apply(column));
    }
    draft.columns.removeIf(column -> dropped.contains(key(column.name())));
    draft.columns.replaceAll(column -> changed(column, draft));
    placements.forEach(placement -> place(placement, draft));

    draft.indexes.replaceAll(index -> index.withParts(follow(index.parts(), draft)));
    draft.indexes.removeIf(index -> index.parts().isEmpty());
    draft.foreignKeys.replaceAll(
        key -> key.withColumns(this::newName).following(table, table, this::newName));
    draft.checks.removeIf(
        check -> dropped.stream().anyMatch(name -> Expressions.mention(check.expression(), name)));
  }

  private ColumnDefinition changed(ColumnDefinition column, Draft draft) {
    ColumnClause clause = replaced.get(key(column.name()));
    if (clause != null) {
      return clause.define(column.id(), draft.options.collation());
    }
    return column
        .withName(newName(column.name()))
        .with(Attribute.DOUBTFUL_DEFAULT, mayBeRounded(column));
  }

  /** Depending on its algorithm, ALTER TABLE passes every default through its text. */
  private static boolean mayBeRounded(ColumnDefinition column) {
    return column.defaultValue() instanceof ColumnDefault.Constant constant
        && constant.value() instanceof Double value
        && column.type().kind() == MySqlType.Kind.FLOAT
        && Float.parseFloat(ValueText.of(value, column.type())) != value.floatValue();
  }

  private void place(Placement placement, Draft draft) {
    String oldName = placement.oldName();
    ColumnDefinition column =
        oldName == null ? draft.newColumn(placement.column()) : draft.column(newName(oldName));
    draft.columns.remove(column);
    String after = placement.after();
    int position;
    if (after == null) {
      position = draft.columns.size();
    } else {
      position = after.isEmpty() ? 0 : draft.columns.indexOf(draft.column(after)) + 1;
    }
    draft.columns.add(position, column);
  }

  private List<Part> follow(List<Part> parts, Draft draft) {
    return parts.stream()
        .filter(part -> part.functional() || !isGone(part.text()))
        .map(part -> part.functional() ? part : follow(part, draft))
        .toList();
  }

  private Part follow(Part part, Draft draft) {
    ColumnDefinition column = draft.column(newName(part.text()));
    if (IndexRules.takesPrefix(column.type())
        && !IndexRules.takesPrefix(draft.oldColumn(part.text()).type())) {
      throw new NotUnderstood("an indexed column that becomes a string, and may get a prefix");
    }
    return new Part(column.name(), false, part.prefix(), part.descending());
  }

  /** A column that is added under the name of a dropped one takes its place in the indexes. */
  private boolean isGone(String name) {
    return dropped.contains(key(name))
        && placements.stream()
            .noneMatch(p -> p.oldName() == null && NameCase.same(p.column().name(), name));
  }

  boolean restates(String name) {
    return replaced.containsKey(key(name));
  }

  boolean declaresAny() {
    return !placements.isEmpty() || !replaced.isEmpty();
  }

  private static String key(String name) {
    return NameCase.INSENSITIVE.fold(name);
  }
}
