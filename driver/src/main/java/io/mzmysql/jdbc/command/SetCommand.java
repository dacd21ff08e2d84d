package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.session.Isolation;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.jdbc.session.Variables;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.Argument;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** SET. As in MySQL, every value is computed and checked before any is assigned. */
final class SetCommand {
  /** Computes and checks a value, and gives the step that assigns it. */
  private interface Assignment {
    Runnable check(Session session, Request request) throws SQLException;
  }

  private final Tokens tokens;

  private SetCommand(Tokens tokens) {
    this.tokens = tokens;
  }

  static @Nullable Command parse(Tokens tokens) throws SQLException {
    if (!tokens.accept("SET")) {
      return null;
    }
    List<Assignment> assignments = new SetCommand(tokens).assignments();
    return Command.of(
        (session, request) -> {
          List<Runnable> steps = new ArrayList<>();
          for (Assignment assignment : assignments) {
            steps.add(assignment.check(session, request));
          }
          steps.forEach(Runnable::run);
        });
  }

  private List<Assignment> assignments() throws SQLException {
    if (tokens.accept("TRANSACTION")) {
      return tokens.commaList(() -> characteristic(false));
    }
    if (tokens.accept("SESSION", "TRANSACTION") || tokens.accept("LOCAL", "TRANSACTION")) {
      return tokens.commaList(() -> characteristic(true));
    }
    List<Assignment> assignments = new ArrayList<>();
    do {
      assignments.add(assignment());
    } while (tokens.accept(","));
    return assignments;
  }

  private Assignment characteristic(boolean lasting) {
    if (tokens.accept("ISOLATION", "LEVEL")) {
      Isolation level = level();
      return (session, request) ->
          lasting
              ? session.variables().check("transaction_isolation", level.label())
              : session.transaction().checkNextIsolation(level);
    }
    boolean readOnly = tokens.accept("READ", "ONLY");
    if (!readOnly) {
      tokens.expect("READ", "WRITE");
    }
    return (session, request) ->
        lasting
            ? session.variables().check("transaction_read_only", readOnly ? "ON" : "OFF")
            : () -> {};
  }

  private Isolation level() {
    for (Isolation level : Isolation.values()) {
      if (tokens.accept(level.name().split("_"))) {
        return level;
      }
    }
    throw tokens.error("expected an isolation level");
  }

  private Assignment assignment() throws SQLException {
    if (tokens.at(Token.Kind.USER_VARIABLE)) {
      return userVariable(tokens.next().text());
    }
    if (tokens.accept("NAMES")) {
      String characterSet = nameOrDefault();
      String collation = tokens.accept("COLLATE") ? nameOrDefault() : null;
      return (session, request) -> session.variables().checkNames(characterSet, collation);
    }
    if (tokens.accept("CHARACTER", "SET") || tokens.accept("CHARSET")) {
      String characterSet = nameOrDefault();
      return (session, request) -> session.variables().checkCharacterSet(characterSet);
    }
    return systemVariable(variableName());
  }

  private @Nullable String nameOrDefault() {
    return tokens.accept("DEFAULT") ? null : tokens.nameOrString();
  }

  private Assignment userVariable(String name) {
    expectAssign();
    Scalar scalar = Scalar.parse(tokens);
    return (session, request) -> {
      Argument value = scalar.value(session, request);
      return () -> session.setUserVariable(name, value);
    };
  }

  private String variableName() throws SQLException {
    if (tokens.atAny("GLOBAL", "PERSIST", "PERSIST_ONLY", "PASSWORD")) {
      throw JdbcErrors.readOnly("SET " + tokens.peek().keyword());
    }
    if (tokens.atAny("ROLE", "DEFAULT", "RESOURCE")) {
      throw JdbcErrors.unsupported("SET " + tokens.peek().keyword());
    }
    tokens.acceptAny("SESSION", "LOCAL");
    String name = tokens.at(Token.Kind.SYSTEM_VARIABLE) ? tokens.next().text() : tokens.name();
    String bare = name.toLowerCase(Locale.ROOT).replaceFirst("^(session|local)\\.", "");
    if (bare.matches("(global|persist|persist_only)\\..*")) {
      throw JdbcErrors.readOnly("SET GLOBAL");
    }
    return bare;
  }

  private Assignment systemVariable(String name) {
    expectAssign();
    if (tokens.accept("DEFAULT")) {
      return (session, request) -> session.variables().checkDefault(name);
    }
    Scalar scalar = Scalar.parse(tokens);
    return (session, request) -> {
      Variables variables = session.variables();
      return variables.check(name, scalar.text(session, request));
    };
  }

  private void expectAssign() {
    if (!tokens.accept(":=")) {
      tokens.expect("=");
    }
  }
}
