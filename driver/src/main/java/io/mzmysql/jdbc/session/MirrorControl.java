package io.mzmysql.jdbc.session;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import java.sql.SQLException;
import java.sql.SQLWarning;

/** What the mirror's commands do, whether they come as SQL or through {@code MzConnection}. */
public final class MirrorControl {
  private static final int UNKNOWN_ERROR = 1105;

  private MirrorControl() {}

  public static void sync(Session session, Request request) throws SQLException {
    session.source().sync(request.asWait());
    warnOfFailedTables(session.source(), request);
  }

  static void warnOfFailedTables(Source source, Request request) {
    for (MirroredTable table : source.state().catalog().tables()) {
      if (table.error() != null) {
        request.warn(
            new SQLWarning(
                "Cannot read %s: %s".formatted(table.name(), table.error()),
                "01000",
                UNKNOWN_ERROR));
      }
    }
  }

  public static void waitForGtid(Session session, String gtidSet, Request request)
      throws SQLException {
    session.source().awaitGtid(gtidSet, request.asWait());
  }

  public static void reload(Session session, TableName name, Request request) throws SQLException {
    session.describedState(request).catalog().require(name);
    session.source().reload(name, request.asWait());
  }

  public static void optimize(Session session, TableName name, boolean cleanup, Request request)
      throws SQLException {
    session.describedState(request).catalog().require(name);
    session.source().optimize(name, cleanup, request.asWait());
  }
}
