package io.mzmysql.jdbc.declare;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source.
 *
 * @param database the local database of its subsources
 * @param connection null for a database engine, whose options name the server themselves
 * @param options under the names that they have in a URL
 * @param wildcard null if it serves only the tables that are declared by name
 * @param progress a further name of its progress table
 */
public record DeclaredSource(
    long id,
    String name,
    String database,
    @Nullable String connection,
    Map<String, Setting> options,
    @Nullable Wildcard wildcard,
    @Nullable TableName progress,
    boolean paused) {

  /**
   * The tables of whole upstream databases, present and future.
   *
   * @param databases empty for all
   * @param dropped the upstream tables that the user has taken out
   */
  public record Wildcard(Set<String> databases, Set<TableName> dropped) {
    public boolean covers(TableName upstream, NameCase nameCase) {
      return !dropped.contains(upstream)
          && (databases.isEmpty()
              || databases.stream().map(nameCase::fold).anyMatch(upstream.database()::equals));
    }

    Wildcard without(TableName upstream) {
      Set<TableName> more = new HashSet<>(dropped);
      more.add(upstream);
      return new Wildcard(databases, Set.copyOf(more));
    }
  }

  public boolean isEngine() {
    return connection == null;
  }

  DeclaredSource with(
      Map<String, Setting> newOptions, @Nullable Wildcard newWildcard, boolean nowPaused) {
    return new DeclaredSource(
        id, name, database, connection, newOptions, newWildcard, progress, nowPaused);
  }
}
