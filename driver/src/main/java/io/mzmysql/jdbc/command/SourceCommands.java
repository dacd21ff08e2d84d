package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.jdbc.declare.Pin;
import io.mzmysql.jdbc.declare.Setting;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.sql.expr.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CREATE SOURCE, ALTER SOURCE and CREATE TABLE ... FROM SOURCE, in Materialize's words. */
final class SourceCommands {
  /** An upstream table, and its local name. */
  private record Subsource(TableName upstream, Name alias) {}

  private final Tokens tokens;
  private final List<Subsource> subsources = new ArrayList<>();

  // The columns that the statement's options name, each as its dotted parts.
  private final List<List<String>> text = new ArrayList<>();
  private final List<List<String>> excluded = new ArrayList<>();

  private DeclaredSource.@Nullable Wildcard wildcard;
  private @Nullable Name progress;
  private boolean cluster;

  private SourceCommands(Tokens tokens) {
    this.tokens = tokens;
  }

  static @Nullable Command parse(Tokens tokens) {
    var parser = new SourceCommands(tokens);
    if (tokens.accept("CREATE", "SOURCE")) {
      return parser.createSource();
    }
    if (tokens.accept("ALTER", "SOURCE")) {
      return parser.alterSource();
    }
    return tokens.accept("CREATE", "TABLE") ? parser.createTable() : null;
  }

  private Command createSource() {
    boolean ifNotExists = Declaration.ifNotExists(tokens);
    Name name = Name.declared(tokens);
    cluster = Declaration.cluster(tokens);
    tokens.expect("FROM");
    if (!tokens.accept("MYSQL")) {
      throw SqlError.unsupported("sources other than MYSQL");
    }
    tokens.expect("CONNECTION");
    String connection = Name.declared(tokens).key();
    while (!tokens.atEnd() && !tokens.at(";")) {
      sourceClause();
    }
    Declaration declaration =
        (session, request) -> {
          String database = name.table(session).database();
          TableName exposed = progress == null ? null : local(progress, database, session);
          return editor -> {
            if (editor.createSource(
                id ->
                    new DeclaredSource(
                        id,
                        name.key(),
                        database,
                        connection,
                        columnOptions(),
                        wildcard,
                        exposed,
                        false),
                ifNotExists)) {
              addSubsources(editor, name.key(), session);
            }
          };
        };
    return declaration.command(cluster);
  }

  private void sourceClause() {
    if (tokens.at("FOR") && (wildcard != null || !subsources.isEmpty())) {
      throw tokens.error("a source has one FOR clause");
    } else if (tokens.accept("FOR", "ALL", "TABLES")) {
      wildcard = new DeclaredSource.Wildcard(Set.of(), Set.of());
    } else if (tokens.accept("FOR", "SCHEMAS")) {
      wildcard =
          new DeclaredSource.Wildcard(
              Set.copyOf(tokens.parenthesizedList(tokens::nameOrString)), Set.of());
    } else if (tokens.accept("FOR", "TABLES")) {
      subsources.addAll(tokens.parenthesizedList(this::subsource));
    } else if (tokens.accept("EXPOSE", "PROGRESS", "AS")) {
      progress = Name.declared(tokens);
    } else if (tokens.accept("WITH") || tokens.at("(")) {
      options(2, 3);
    } else if (Declaration.cluster(tokens)) {
      cluster = true;
    } else {
      throw tokens.error(
          "expected FOR ALL TABLES, FOR SCHEMAS, FOR TABLES, EXPOSE PROGRESS AS or WITH");
    }
  }

  private Command alterSource() {
    boolean ifExists = Declaration.ifExists(tokens);
    String name = Name.declared(tokens).key();
    if (tokens.acceptAny("PAUSE", "RESUME")) {
      return pause(name, ifExists, tokens.previous().is("PAUSE"));
    }
    if (tokens.accept("ADD", "SUBSOURCE") || tokens.accept("ADD", "TABLE")) {
      subsources.addAll(tokens.commaList(this::subsource));
      if (tokens.accept("WITH")) {
        options(2, 3);
      }
    } else if (tokens.accept("SET", "(")) {
      tokens.expect("TIMESTAMP", "INTERVAL");
      Declaration.value(tokens);
      tokens.expect(")");
    } else if (!tokens.accept("RESET", "(", "TIMESTAMP", "INTERVAL", ")")
        && !tokens.accept("REFRESH", "REFERENCES")) {
      throw tokens.error("expected ADD SUBSOURCE, SET, PAUSE or RESUME");
    }
    Declaration declaration =
        (session, request) ->
            editor -> {
              if (editor.findsSource(name, ifExists) && !subsources.isEmpty()) {
                editor.addToOptions(name, columnOptions());
                addSubsources(editor, name, session);
              }
            };
    return declaration.command();
  }

  /** The URL's source is not declared, so its pause is at once, and ends with its replicator. */
  private static Command pause(String name, boolean ifExists, boolean paused) {
    return Command.of(
        (session, request) -> {
          Source url = session.sources().url();
          if (url == null || !url.settings().name().equalsIgnoreCase(name)) {
            session
                .declaring()
                .declare(
                    editor -> {
                      if (editor.findsSource(name, ifExists)) {
                        editor.setPaused(name, paused);
                      }
                    },
                    request);
          } else if (paused) {
            url.pause();
          } else {
            url.resume();
          }
        });
  }

  /** Null for any other CREATE TABLE. */
  private @Nullable Command createTable() {
    boolean ifNotExists = Declaration.ifNotExists(tokens);
    Name name = Name.declared(tokens);
    if (!tokens.accept("FROM", "SOURCE")) {
      return null;
    }
    String source = Name.declared(tokens).key();
    tokens.expect("(", "REFERENCE");
    tokens.accept("=");
    TableName upstream = upstream();
    tokens.expect(")");
    if (tokens.accept("WITH")) {
      options(1, 1);
    }
    Pin pin =
        Pin.asking(
            text.stream().map(parts -> parts.get(0)).toList(),
            excluded.stream().map(parts -> parts.get(0)).toList());
    Declaration declaration =
        (session, request) -> {
          TableName local = name.table(session);
          return editor -> editor.createTable(local, source, upstream, pin, ifNotExists);
        };
    return declaration.command();
  }

  private Subsource subsource() {
    TableName upstream = upstream();
    return new Subsource(
        upstream, tokens.accept("AS") ? Name.declared(tokens) : new Name(null, upstream.table()));
  }

  private TableName upstream() {
    Name name = Name.declared(tokens);
    if (name.database() == null) {
      throw tokens.error("name the upstream table as database.table");
    }
    return new TableName(name.database(), name.name());
  }

  private void addSubsources(Editor editor, String source, Session session) {
    String database = editor.declaredSource(source).database();
    for (Subsource subsource : subsources) {
      editor.createTable(
          local(subsource.alias, database, session), source, subsource.upstream, null, false);
    }
  }

  private static TableName local(Name name, String sourceDatabase, Session session) {
    return session.tableName(
        Objects.requireNonNullElse(name.database(), sourceDatabase), name.name());
  }

  /** Reads options in parentheses, whose columns have so many dotted parts. */
  private void options(int leastParts, int mostParts) {
    tokens.expect("(");
    do {
      if (tokens.accept("TEXT", "COLUMNS")) {
        text.addAll(list(() -> column(leastParts, mostParts)));
      } else if (tokens.accept("EXCLUDE", "COLUMNS") || tokens.accept("IGNORE", "COLUMNS")) {
        excluded.addAll(list(() -> column(leastParts, mostParts)));
      } else if (tokens.accept("EXCLUDE", "CONSTRAINTS")) {
        list(tokens::nameOrString);
      } else if (tokens.accept("TIMESTAMP", "INTERVAL")) {
        Declaration.value(tokens);
      } else if (!tokens.accept("EXCLUDE", "ALL", "CONSTRAINTS")) {
        throw tokens.error(
            "expected TEXT COLUMNS, EXCLUDE COLUMNS, EXCLUDE CONSTRAINTS or TIMESTAMP INTERVAL");
      }
    } while (tokens.accept(","));
    tokens.expect(")");
  }

  private <T> List<T> list(Supplier<T> item) {
    tokens.accept("=");
    return tokens.accept("(", ")") ? List.of() : tokens.parenthesizedList(item);
  }

  private List<String> column(int leastParts, int mostParts) {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(tokens.nameOrString());
    } while (tokens.accept("."));
    if (parts.size() < leastParts || parts.size() > mostParts) {
      throw tokens.error(
          mostParts == 1 ? "name the column alone" : "name the column as database.table.column");
    }
    return parts;
  }

  /** A source's columns, as the options of a URL would name them. */
  private Map<String, Setting> columnOptions() {
    Map<String, Setting> options = new HashMap<>();
    Map.of("textColumns", text, "excludeColumns", excluded)
        .forEach(
            (option, columns) -> {
              if (!columns.isEmpty()) {
                options.put(
                    option,
                    Setting.of(
                        columns.stream()
                            .map(SourceCommands::quoted)
                            .collect(Collectors.joining(","))));
              }
            });
    return options;
  }

  private static String quoted(List<String> parts) {
    return parts.stream().map(Quote::name).collect(Collectors.joining("."));
  }
}
