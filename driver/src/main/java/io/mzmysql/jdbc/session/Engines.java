package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.meta.InformationSchema;
import io.mzmysql.jdbc.system.SystemTables;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.sql.QueryEngine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The query engines of one replicator, so that its connections share parsed and bound queries. */
final class Engines {
  private record Key(boolean queryWithFinal, int serverVersion) {}

  private final Map<Key, QueryEngine> engines = new ConcurrentHashMap<>();

  private Engines() {}

  static QueryEngine of(Source source) {
    ServerFacts facts = source.facts();
    var wanted = new Key(source.settings().read().queryWithFinal(), facts.versionNumber());
    return source
        .shared(Engines.class, Engines::new)
        .engines
        .computeIfAbsent(
            wanted,
            key ->
                new QueryEngine(
                    new QueryEngine.Options(
                        key.serverVersion(),
                        NameCase.of(facts.lowerCaseTableNames()),
                        key.queryWithFinal(),
                        List.of(
                            new SystemTables(source),
                            InformationSchema.tables(NameCase.of(facts.lowerCaseTableNames()))),
                        workBytes(source))));
  }

  /** A quarter of the mirror's memory. */
  private static long workBytes(Source source) {
    Long limit = source.settings().mirror().memoryLimit();
    return (limit != null ? limit : Runtime.getRuntime().maxMemory() / 4) / 4;
  }
}
