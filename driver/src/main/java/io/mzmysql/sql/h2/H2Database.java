package io.mzmysql.sql.h2;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.jdbc.JdbcConnection;

/**
 * The private in-memory database, started by the first statement that needs it. It holds no rows,
 * files or threads, so one serves every mirror and is never closed.
 */
final class H2Database {
  private static final String URL =
      "jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE;OPTIMIZE_REUSE_RESULTS=FALSE;TRACE_LEVEL_FILE=0";
  private static final Database DATABASE = start();
  private static final User READER = DATABASE.getUser("READER");

  private H2Database() {}

  /** A session with no admin rights. The database does not list it, so it needs no closing. */
  static SessionLocal newSession() {
    var session = new SessionLocal(DATABASE, READER, 0);
    session.setLazyQueryExecution(true);
    return session;
  }

  private static Database start() {
    try {
      var owner = new JdbcConnection(URL, new Properties(), "", "", false);
      try (Statement statement = owner.createStatement()) {
        statement.execute(
            """
            CREATE TABLE INPUT (ROW_NO INTEGER, ROW_KEY VARBINARY) ENGINE "%s";
            CREATE AGGREGATE FOLD FOR '%s';
            CREATE USER READER SALT X'' HASH X'';
            GRANT SELECT ON INPUT TO READER
            """
                .formatted(InputTable.Engine.class.getName(), H2Grouping.Fold.class.getName()));
      }
      return ((SessionLocal) owner.getSession()).getDatabase();
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot start the embedded H2 database", e);
    }
  }
}
