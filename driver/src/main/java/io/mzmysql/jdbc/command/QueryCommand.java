package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.ResultColumn;
import java.sql.SQLException;
import java.util.List;

/** A query, which the engine runs. */
record QueryCommand(PreparedQuery query) implements Command {
  @Override
  public Rows run(Session session, Request request) throws SQLException {
    long limit = session.selectLimit();
    if (limit > 0 && request.maxRows() == 0 && query.isUnlimited()) {
      request.limitRows(limit);
    }
    var asOf = query.asOf();
    return asOf == null
        ? session.execute(query, request.arguments(), request.maxRows(), request)
        : HistoryCommands.query(query, asOf, session, request);
  }

  @Override
  public List<ResultColumn> columns(Session session, Request request) throws SQLException {
    return query.columns(session.describedState(request), session.context(), request.arguments());
  }
}
