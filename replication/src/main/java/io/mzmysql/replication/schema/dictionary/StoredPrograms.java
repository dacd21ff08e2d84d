package io.mzmysql.replication.schema.dictionary;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The triggers, routines and views through which a statement can write to tables that it does not
 * name. Texts are only searched for words, in quotes and comments too, which errs on the safe side.
 */
public final class StoredPrograms {
  private static final String ALL_DATABASES = "*";
  private static final Pattern GRANT =
      Pattern.compile("GRANT ([A-Z_, ]+) ON (?:\\*|`([^`]+)`)\\.\\* TO .*");
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("(?:/\\*m?!\\d+|[\\x00-\\x7F&&[^\\w$]])++");

  /** What stands before a dot, unless that is part of a number. */
  private static final Pattern QUALIFIER =
      Pattern.compile(
          "(?<![\\w$[^\\x00-\\x7F]])([\\w$[^\\x00-\\x7F]]*+)[`\"]?\\.(?!\\d++(?:[\\s,)]|$))");

  private record Trigger(TableName table, String body, Set<String> words) {}

  /** The databases whose programs the account is sure to see. */
  private final Set<String> visible;

  private final List<Trigger> triggers = new ArrayList<>();

  /** The names of views and routines, whose bodies are not read. */
  private final Set<String> opaque = new HashSet<>();

  private StoredPrograms(Set<String> visible) {
    this.visible = visible;
  }

  /** Any statement may have written any table. */
  public static StoredPrograms unseen() {
    return new StoredPrograms(Set.of());
  }

  public static StoredPrograms read(Connection connection) throws SQLException {
    StoredPrograms programs = new StoredPrograms(visibleDatabases(Access.grants(connection)));
    if (programs.visible.isEmpty()) {
      return programs;
    }
    String sql =
        """
        SELECT event_object_schema, event_object_table, action_statement \
        FROM information_schema.triggers WHERE event_object_schema <> 'sys'\
        """;
    for (List<String> row : Queries.rows(connection, sql)) {
      programs.triggers.add(
          new Trigger(new TableName(row.get(0), row.get(1)), row.get(2), words(row.get(2))));
    }
    for (String names :
        List.of(
            "SELECT routine_name FROM information_schema.routines WHERE routine_schema <> 'sys'",
            "SELECT table_name FROM information_schema.views WHERE table_schema <> 'sys'")) {
      Queries.rows(connection, names).forEach(row -> programs.opaque.add(row.get(0)));
    }
    return programs;
  }

  /** MySQL lists triggers only to an account with TRIGGER, and routines to one with EXECUTE. */
  private static Set<String> visibleDatabases(List<String> grants) {
    if (grants.stream().anyMatch(line -> line.startsWith("REVOKE"))) {
      return Set.of();
    }
    return grants.stream()
        .map(GRANT::matcher)
        .filter(Matcher::matches)
        .filter(
            grant ->
                grant.group(1).equals("ALL PRIVILEGES")
                    || List.of(grant.group(1).split(", "))
                        .containsAll(List.of("TRIGGER", "EXECUTE")))
        .map(grant -> requireNonNullElse(grant.group(2), ALL_DATABASES).replace("\\_", "_"))
        .collect(toSet());
  }

  /** Whether the name may be a view, or a table with triggers. */
  public boolean concerns(TableName name) {
    return opaque.stream().anyMatch(each -> NameCase.same(each, name.table()))
        || triggers.stream().anyMatch(trigger -> isOn(trigger, name));
  }

  /**
   * Tells which tables the triggers of a statement may have written, at any depth. Empty if that
   * may be any table.
   *
   * @param targets the tables that it writes directly
   * @param database its current database, or empty
   */
  public Optional<Predicate<TableName>> writtenByTriggers(
      Set<TableName> targets, String database, String statement) {
    if (!isTransparent(database, statement, words(statement))) {
      return Optional.empty();
    }
    Set<String> words = new HashSet<>();
    Predicate<TableName> written = name -> !words.isEmpty() && mentions(words, name.table());
    Predicate<Trigger> fires =
        trigger ->
            written.test(trigger.table()) || targets.stream().anyMatch(name -> isOn(trigger, name));
    for (boolean more = true; more; ) {
      more = false;
      for (Trigger trigger : triggers.stream().filter(fires).toList()) {
        if (!isTransparent(trigger.table().database(), trigger.body(), trigger.words())) {
          return Optional.empty();
        }
        more |= words.addAll(trigger.words());
      }
    }
    return Optional.of(written);
  }

  private static boolean isOn(Trigger trigger, TableName table) {
    return NameCase.same(trigger.table().table(), table.table())
        && NameCase.same(trigger.table().database(), table.database());
  }

  /** Whether a text is sure to use no view or routine, and no table with unseen triggers. */
  private boolean isTransparent(String database, String text, Set<String> words) {
    return opaque.stream().noneMatch(name -> mentions(words, name))
        && (visible.contains(ALL_DATABASES)
            || (visible.contains(database)
                && QUALIFIER.matcher(text).results().allMatch(found -> isVisible(found.group(1)))));
  }

  private boolean isVisible(String qualifier) {
    return visible.contains(qualifier)
        || qualifier.equalsIgnoreCase("NEW")
        || qualifier.equalsIgnoreCase("OLD");
  }

  private static boolean mentions(Set<String> words, String name) {
    return words.containsAll(words(name));
  }

  private static Set<String> words(String text) {
    return BETWEEN_WORDS
        .splitAsStream(NameCase.unaccented(text))
        .filter(word -> !word.isEmpty())
        .collect(toSet());
  }
}
