package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.sql.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that has been read, and can be run any number of times. */
@FunctionalInterface
public interface Command {
  /** Runs the statement and gives its rows; null for a statement that has none. */
  @Nullable Rows run(Session session, Request request) throws SQLException;

  /** The columns of its rows, if they are known without running it. */
  default @Nullable List<ResultColumn> columns(Session session, Request request)
      throws SQLException {
    return null;
  }

  /** What a statement without rows does. */
  @FunctionalInterface
  interface Effect {
    void apply(Session session, Request request) throws SQLException;
  }

  /** False if {@code executeQuery} should refuse the statement. */
  default boolean mayHaveRows() {
    return true;
  }

  /** A statement that never has rows. */
  static Command of(Effect effect) {
    return new WithoutRows(effect, false);
  }

  /** A statement without rows that {@code executeQuery} takes all the same, as it does any CALL. */
  static Command call(Effect effect) {
    return new WithoutRows(effect, true);
  }

  /** A statement that is run for its effect. */
  record WithoutRows(Effect effect, boolean mayHaveRows) implements Command {
    @Override
    public @Nullable Rows run(Session session, Request request) throws SQLException {
      effect.apply(session, request);
      return null;
    }
  }
}
