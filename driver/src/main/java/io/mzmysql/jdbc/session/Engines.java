package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.meta.InformationSchema;
import io.mzmysql.jdbc.mount.SessionSources;
import io.mzmysql.jdbc.mount.SharedSources;
import io.mzmysql.jdbc.system.SystemTables;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.sql.QueryEngine;
import io.mzmysql.sql.expr.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the query engine of a mirror. */
final class Engines {
  private record Key(boolean queryWithFinal, int serverVersion) {}

  private Engines() {}

  static QueryEngine of(SessionSources sources, ServerFacts facts) throws SQLException {
    var key = new Key(sources.options().read(Map.of()).queryWithFinal(), facts.versionNumber());
    NameCase nameCase = NameCase.of(facts.lowerCaseTableNames());
    long workBytes = workBytes(sources.options().memoryLimit());
    SharedSources shared = sources.shared();
    return shared.engine(
        key,
        () ->
            new QueryEngine(
                new QueryEngine.Options(
                    key.serverVersion(),
                    facts.isMariaDb(),
                    nameCase,
                    key.queryWithFinal(),
                    List.of(
                        new SystemTables(() -> shared.mounts().list()),
                        InformationSchema.tables(
                            nameCase, Dialect.of(facts.versionNumber(), facts.isMariaDb()))),
                    workBytes)));
  }

  /** A quarter of the mirror's memory. */
  private static long workBytes(@Nullable Long limit) {
    return (limit != null ? limit : Runtime.getRuntime().maxMemory() / 4) / 4;
  }
}
