package io.mzmysql.jdbc.session;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.source.Source;
import io.mzmysql.sql.expr.SqlError;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Locale;

/** What the mirror's commands do, whether they come as SQL or through {@code MzConnection}. */
public final class MirrorControl {
  private static final int UNKNOWN_ERROR = 1105;

  private MirrorControl() {}

  public static void sync(Session session, Request request) throws SQLException {
    for (Source source : session.sources().all()) {
      source.sync(request.asWait());
    }
    warnOfFailedTables(session, request);
  }

  static void warnOfFailedTables(Session session, Request request) {
    for (MirroredTable table : session.sources().latest().state().catalog().tables()) {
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
    List<Source> sources = session.sources().all();
    if (sources.size() == 1) {
      sources.get(0).awaitGtid(gtidSet, request.asWait());
      return;
    }
    for (String part : gtidSet.isBlank() ? new String[0] : gtidSet.split(",", -1)) {
      for (Source source : following(part, sources)) {
        source.awaitGtid(part, request.asWait());
      }
    }
  }

  /** The sources that get the transactions of one server of a GTID set. */
  private static List<Source> following(String gtids, List<Source> sources) {
    // MySQL's UUID, or MariaDB's domain and server.
    String origin = gtids.strip().toLowerCase(Locale.ROOT).replaceFirst("\\s*:.*|(?<=-)\\d+$", "");
    List<Source> following =
        sources.stream()
            .filter(
                source ->
                    source.facts().serverUuid().equals(origin)
                        || ("," + source.state().position()).contains("," + origin))
            .toList();
    if (following.isEmpty()) {
      throw new SqlError(
          1772,
          "HY000",
          "The GTID set names a server that no source follows. See mz_internal.mz_source_statuses.");
    }
    return following;
  }

  public static void reload(Session session, TableName name, Request request) throws SQLException {
    Located table = session.locate(name, request);
    table.source().reload(table.upstream(), request.asWait());
  }

  public static void optimize(Session session, TableName name, boolean cleanup, Request request)
      throws SQLException {
    Located table = session.locate(name, request);
    table.source().optimize(table.upstream(), cleanup, request.asWait());
  }
}
