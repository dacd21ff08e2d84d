package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.declare.Drops;
import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.jdbc.mount.Mounts;
import io.mzmysql.jdbc.result.ListRows;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.ResultColumn;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DROP and SHOW of what is declared. */
final class DeclaredCommands {
  private static final MySqlType TEXT = MySqlType.varchar(255, Collation.UTF8MB4_0900_AI_CI);

  private DeclaredCommands() {}

  static @Nullable Command parse(Tokens tokens) {
    if (tokens.accept("SHOW")) {
      return show(tokens);
    }
    return tokens.accept("DROP")
            && tokens.acceptAny("SECRET", "CONNECTION", "SOURCE", "TABLE", "DATABASE", "SCHEMA")
        ? drop(tokens, tokens.previous().keyword())
        : null;
  }

  private static Command drop(Tokens tokens, String kind) {
    boolean ifExists = Declaration.ifExists(tokens);
    List<Name> names = tokens.commaList(() -> Name.declared(tokens));
    boolean cluster = Declaration.cluster(tokens);
    boolean cascade = tokens.accept("CASCADE");
    boolean restrict = !cascade && tokens.accept("RESTRICT");
    tokens.accept("SYNC");
    Declaration declaration =
        (session, request) -> {
          List<Editor.Change> changes =
              names.stream()
                  .map(
                      name ->
                          drop(
                              kind,
                              name,
                              session,
                              editor -> editor.drops(ifExists, cascade),
                              restrict))
                  .toList();
          return editor -> {
            for (Editor.Change change : changes) {
              change.apply(editor);
            }
          };
        };
    return declaration.command(cluster);
  }

  private static Editor.Change drop(
      String kind, Name name, Session session, Function<Editor, Drops> drops, boolean restrict) {
    boolean placed = kind.equals("TABLE") || name.database() != null || session.database() != null;
    TableName table = placed ? name.table(session) : null;
    return switch (kind) {
      case "SECRET" -> editor -> drops.apply(editor).secret(name.key());
      case "CONNECTION" -> editor -> drops.apply(editor).connection(name.key());
      case "SOURCE" -> editor -> drops.apply(editor).sourceOrSubsource(name.key(), table);
      case "TABLE" -> editor -> drops.apply(editor).table(Objects.requireNonNull(table));
      default ->
          editor -> drops.apply(editor).database(session.nameCase().fold(name.name()), restrict);
    };
  }

  private static @Nullable Command show(Tokens tokens) {
    if (tokens.accept("SOURCES")) {
      return list(
          List.of("name", "type", "cluster", "comment"),
          mounts ->
              mounts.list().stream()
                  .map(mount -> new @Nullable Object[] {mount.name(), "mysql", null, ""}));
    }
    if (tokens.accept("CONNECTIONS")) {
      return list(
          List.of("name", "type", "comment"),
          mounts ->
              mounts.declarations().connections().keySet().stream()
                  .map(name -> new @Nullable Object[] {name, "mysql", ""}));
    }
    return tokens.accept("SECRETS")
        ? list(
            List.of("name", "comment"),
            mounts ->
                mounts.declarations().secrets().keySet().stream()
                    .map(name -> new @Nullable Object[] {name, ""}))
        : null;
  }

  private static Command list(
      List<String> labels, Function<Mounts, Stream<@Nullable Object[]>> rows) {
    List<ResultColumn> columns =
        labels.stream().map(label -> ListRows.column(label, TEXT)).toList();
    return (session, request) ->
        new ListRows(columns, rows.apply(session.sources().shared().mounts()).toList());
  }
}
