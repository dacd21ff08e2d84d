package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.mount.SessionSources;
import java.sql.SQLException;
import java.util.List;

/**
 * A session's statements that declare. Inside a transaction they take effect together, at its end.
 */
public final class Declaring {
  private final SessionSources sources;
  private final Transaction transaction;

  Declaring(SessionSources sources, Transaction transaction) {
    this.sources = sources;
    this.transaction = transaction;
  }

  public void declare(Editor.Change change, Request request) throws SQLException {
    if (sources.options().passthrough()) {
      throw JdbcErrors.unsupported("declarations in SQL together with passthrough=true");
    }
    sources.check(transaction.staged(), change);
    if (transaction.isOpen()) {
      transaction.stage(change);
    } else {
      sources.commit(List.of(change), request.asWait());
    }
  }

  /** Ends the transaction, also if its declarations fail. */
  public void commit(Request request) throws SQLException {
    List<Editor.Change> staged = transaction.staged();
    transaction.end();
    if (!staged.isEmpty()) {
      sources.commit(staged, request.asWait());
    }
  }

  /** For BEGIN and for turning autocommit on, which commit as they do in MySQL. */
  public void commitIfStaged(Request request) throws SQLException {
    if (!transaction.staged().isEmpty()) {
      commit(request);
    }
  }
}
