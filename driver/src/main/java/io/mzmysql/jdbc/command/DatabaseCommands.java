package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.Setting;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.url.DeclaredOptions;
import io.mzmysql.replication.lexer.Tokens;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE DATABASE with a MySQL engine, in ClickHouse's words, and the SET that goes before it. */
final class DatabaseCommands {
  private static final int ENGINE_ARGUMENTS = 4;

  private DatabaseCommands() {}

  static @Nullable Command parse(Tokens tokens) throws SQLException {
    if (tokens.accept("SET", "ALLOW_EXPERIMENTAL_DATABASE_MATERIALIZE_MYSQL")
        || tokens.accept("SET", "ALLOW_EXPERIMENTAL_DATABASE_MATERIALIZED_MYSQL")) {
      Declaration.value(tokens);
      return Command.of((session, request) -> {});
    }
    if (!tokens.accept("CREATE", "DATABASE") && !tokens.accept("CREATE", "SCHEMA")) {
      return null;
    }
    boolean ifNotExists = Declaration.ifNotExists(tokens);
    String name = tokens.nameOrString();
    boolean cluster = Declaration.cluster(tokens);
    if (tokens.accept("ENGINE")) {
      return engine(tokens, name, ifNotExists).command(cluster);
    }
    return tokens.atEnd() || tokens.at(";") ? plain(name, ifNotExists).command(cluster) : null;
  }

  /** Where the URL has a source, the statement is taken to be meant for MySQL. */
  private static Declaration plain(String name, boolean ifNotExists) {
    return (session, request) -> {
      if (session.url().hasSource()) {
        throw JdbcErrors.readOnly("CREATE");
      }
      return editor -> editor.createDatabase(name, ifNotExists);
    };
  }

  private static Declaration engine(Tokens tokens, String name, boolean ifNotExists)
      throws SQLException {
    tokens.accept("=");
    if (!tokens.acceptAny("MATERIALIZEMYSQL", "MATERIALIZEDMYSQL")) {
      throw JdbcErrors.unsupported("database engines other than MaterializeMySQL");
    }
    List<String> arguments = tokens.parenthesizedList(tokens::nameOrString);
    if (arguments.size() != ENGINE_ARGUMENTS) {
      throw tokens.error("the engine takes 'host:port', 'database', 'user' and 'password'");
    }
    Map<String, Setting> options = new HashMap<>();
    if (tokens.accept("SETTINGS")) {
      DeclaredOptions.checkSettings(tokens.commaList(() -> setting(tokens)))
          .forEach((option, value) -> options.put(option, Setting.of(value)));
    }
    if (tokens.at("TABLE", "OVERRIDE")) {
      throw JdbcErrors.unsupported(
          "TABLE OVERRIDE. The settings text_columns and exclude_columns change columns");
    }
    options.put(DeclaredOptions.HOST, Setting.of(arguments.get(0)));
    options.put(DeclaredOptions.USER, Setting.of(arguments.get(2)));
    options.put(DeclaredOptions.PASSWORD, Setting.of(arguments.get(3)));
    var wildcard = new DeclaredSource.Wildcard(Set.of(arguments.get(1)), Set.of());
    return (session, request) -> {
      String database = session.nameCase().fold(name);
      return editor -> {
        if (editor.createDatabase(database, ifNotExists)) {
          editor.createSource(
              id ->
                  new DeclaredSource(
                      id,
                      new Name(null, name).key(),
                      database,
                      null,
                      options,
                      wildcard,
                      null,
                      false),
              false);
        }
      };
    };
  }

  private static Map.Entry<String, String> setting(Tokens tokens) {
    String name = tokens.nameOrString();
    return Map.entry(
        name.equalsIgnoreCase("materialized_mysql_tables_list") ? "includeTables" : name,
        Declaration.value(tokens));
  }
}
