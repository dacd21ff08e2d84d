package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.ArrayList;
import java.util.List;

/**
 * The statements in one string: one, unless {@code allowMultiQueries} is on. As with Connector/J, a
 * statement that is wrong can be prepared, and fails when it is run.
 */
public record Script(List<Step> steps, int parameterCount) {
  private static final String SELECT = "SELECT";
  private static final int MAX_COMMAND_LENGTH = 16 << 20;

  /** A statement, and the range of the script's parameters that are its own. */
  public record Step(Command command, int firstParameter, int parameterCount) {}

  public static Script parse(String sql, boolean escapes, Session session) {
    try {
      if (isPlainSelect(sql) && !session.defaults().multiQueries()) {
        return query(sql, session);
      }
      return split(escapes ? translate(sql, session) : sql, session);
    } catch (SyntaxException e) {
      return single(failing(syntaxError(e, sql)), 0);
    }
  }

  /** The statement with its JDBC escapes replaced. */
  public static String translate(String sql, Session session) {
    return sql.indexOf('{') < 0 ? sql : Escapes.translate(sql, tokens(sql, session));
  }

  /** Most statements are told by their first word, and are found in the engine's cache unread. */
  private static boolean isPlainSelect(String sql) {
    int start = 0;
    while (start < sql.length() && sql.charAt(start) <= ' ') {
      start++;
    }
    return sql.regionMatches(true, start, SELECT, 0, SELECT.length()) && sql.indexOf('{') < 0;
  }

  private static Script query(String sql, Session session) {
    try {
      PreparedQuery query = session.prepare(sql);
      return single(VariableCommands.of(query), query.parameterCount());
    } catch (SQLException e) {
      return single(failing(e), countParameters(tokens(sql, session)));
    }
  }

  private static Script split(String sql, Session session) {
    if (!session.defaults().multiQueries()) {
      Step step = step(sql, 0, session);
      return new Script(List.of(step), step.parameterCount());
    }
    List<Step> steps = new ArrayList<>();
    int parameters = 0;
    for (String statement : statements(sql, tokens(sql, session))) {
      Step step = step(statement, parameters, session);
      // An earlier statement may change the database or the SQL mode by which this one is read.
      Command late = (later, request) -> step(statement, 0, later).command().run(later, request);
      steps.add(steps.isEmpty() ? step : new Step(late, parameters, step.parameterCount()));
      parameters += step.parameterCount();
    }
    return new Script(steps, parameters);
  }

  private static List<String> statements(String sql, Tokens tokens) {
    List<String> statements = new ArrayList<>();
    int start = 0;
    while (!tokens.atEnd()) {
      Token token = tokens.next();
      if (token.is(";") && !tokens.atEnd() && !tokens.at(";")) {
        statements.add(sql.substring(start, token.start()));
        start = token.end();
      }
    }
    statements.add(sql.substring(start));
    return statements;
  }

  private static Step step(String sql, int firstParameter, Session session) {
    Tokens tokens = tokens(sql, session);
    int parameters = countParameters(tokens);
    tokens.rewind(0);
    Command command;
    try {
      command = Commands.parse(sql, tokens, session);
    } catch (SyntaxException e) {
      command = failing(syntaxError(e, sql));
    } catch (SQLException | SqlError e) {
      command = failing(JdbcErrors.checked(e));
    }
    return new Step(command, firstParameter, parameters);
  }

  private static Tokens tokens(String sql, Session session) {
    if (sql.length() > MAX_COMMAND_LENGTH) {
      throw new SyntaxException("the statement is longer than 16 million characters", 0);
    }
    return session.tokens(sql);
  }

  private static int countParameters(Tokens tokens) {
    int count = 0;
    while (!tokens.atEnd()) {
      count += tokens.next().kind() == Token.Kind.PARAMETER ? 1 : 0;
    }
    return count;
  }

  public static SQLException syntaxError(SyntaxException cause, String sql) {
    return new SQLSyntaxErrorException(cause.describe(sql), "42000", 1064);
  }

  private static Script single(Command command, int parameters) {
    return new Script(List.of(new Step(command, 0, parameters)), parameters);
  }

  private static Command failing(SQLException error) {
    return (session, request) -> {
      throw error;
    };
  }
}
