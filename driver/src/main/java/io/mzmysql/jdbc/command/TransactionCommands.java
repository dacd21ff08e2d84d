package io.mzmysql.jdbc.command;

import io.mzmysql.replication.lexer.Tokens;
import org.jspecify.annotations.Nullable;

/** BEGIN, COMMIT, ROLLBACK and savepoints. */
final class TransactionCommands {
  private TransactionCommands() {}

  static @Nullable Command parse(Tokens tokens) {
    if (tokens.accept("BEGIN")) {
      tokens.accept("WORK");
      return begin(false);
    }
    if (tokens.accept("START", "TRANSACTION")) {
      boolean plain = tokens.atEnd() || tokens.at(";");
      return begin(!plain && tokens.commaList(() -> asksForSnapshot(tokens)).contains(true));
    }
    if (tokens.accept("SAVEPOINT")) {
      String name = tokens.name();
      return Command.of((session, request) -> session.transaction().setSavepoint(name));
    }
    if (tokens.accept("RELEASE", "SAVEPOINT")) {
      String name = tokens.name();
      return Command.of((session, request) -> session.transaction().releaseSavepoint(name));
    }
    return tokens.acceptAny("COMMIT", "ROLLBACK")
        ? end(tokens, tokens.previous().is("ROLLBACK"))
        : null;
  }

  private static boolean asksForSnapshot(Tokens tokens) {
    if (tokens.accept("READ", "ONLY") || tokens.accept("READ", "WRITE")) {
      return false;
    }
    tokens.expect("WITH", "CONSISTENT", "SNAPSHOT");
    return true;
  }

  private static Command begin(boolean snapshot) {
    return Command.of(
        (session, request) -> {
          session.declaring().commitIfStaged(request);
          session.transaction().begin();
          if (snapshot) {
            session.snapshot(request);
          }
        });
  }

  private static Command end(Tokens tokens, boolean rollback) {
    tokens.accept("WORK");
    if (rollback && tokens.accept("TO")) {
      tokens.accept("SAVEPOINT");
      String name = tokens.name();
      return Command.of((session, request) -> session.transaction().rollBackTo(name));
    }
    boolean chain = !tokens.accept("AND", "NO", "CHAIN") && tokens.accept("AND", "CHAIN");
    tokens.accept("NO", "RELEASE");
    return Command.of(
        (session, request) -> {
          if (!rollback) {
            session.declaring().commitIfStaged(request);
          }
          if (chain) {
            session.transaction().begin();
          } else {
            session.transaction().end();
          }
        });
  }
}
