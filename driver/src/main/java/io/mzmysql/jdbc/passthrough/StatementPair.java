package io.mzmysql.jdbc.passthrough;

import io.mzmysql.jdbc.statement.MirrorStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The same statement on the two sides, each made on first use, with the same settings. */
final class StatementPair {
  private final Router router;
  private final Statement owner;
  private final Call creation;
  private final Map<String, Call> settings = new LinkedHashMap<>();
  private @Nullable Statement local;
  private @Nullable Statement remote;
  private @Nullable PreparedStatement explanation;

  /** The one that ran last, or is running: it has the results, and another thread may cancel it. */
  private volatile Statement active;

  StatementPair(Router router, Statement owner, Call creation, boolean startOnMysql)
      throws SQLException {
    this.router = router;
    this.owner = owner;
    this.creation = creation;
    active = startOnMysql ? remote() : local();
  }

  Statement active() {
    return active;
  }

  boolean isMysqlActive() {
    return active == remote;
  }

  Statement local() throws SQLException {
    if (local == null) {
      local = owned(configured(creation.on(router.mirror(), Statement.class)));
    }
    return local;
  }

  Statement remote() throws SQLException {
    if (remote == null) {
      remote = configured(creation.on(router.mysql(), Statement.class));
    }
    return remote;
  }

  /** A query whose one row holds the text. */
  PreparedStatement explanation(String text) throws SQLException {
    if (explanation == null) {
      explanation = owned(router.mirror().prepareStatement("SELECT ? AS `EXPLAIN`"));
    }
    explanation.setString(1, text);
    return explanation;
  }

  /** Makes one of them the next to run. As on any execution, the previous result is closed. */
  Statement activate(Statement next) throws SQLException {
    Statement previous = active;
    if (next != previous) {
      ResultSet result = previous.getResultSet();
      if (result != null && !previous.isCloseOnCompletion()) {
        result.close();
      }
      active = next;
    }
    return next;
  }

  void configure(Call setter) throws SQLException {
    onEach(setter);
    // Put last, because setMaxRows and setLargeMaxRows set the same thing.
    settings.remove(setter.name());
    settings.put(setter.name(), setter);
  }

  void onEach(Call call) throws SQLException {
    if (local != null) {
      call.on(local);
    }
    if (remote != null) {
      call.on(remote);
    }
  }

  void closeExplanation() throws SQLException {
    if (explanation != null) {
      explanation.close();
    }
  }

  private Statement configured(Statement statement) throws SQLException {
    for (Call setter : settings.values()) {
      setter.on(statement);
    }
    return statement;
  }

  private <S extends Statement> S owned(S statement) throws SQLException {
    statement.unwrap(MirrorStatement.class).standBehind(owner);
    return statement;
  }
}
