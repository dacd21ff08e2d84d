package io.mzmysql.replication.apply;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.mzmysql.replication.copy.Connections;
import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The few questions that applying a transaction puts to MySQL, over a connection made on demand.
 */
final class Lookups implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lookups.class);

  private interface Question<T> {
    T ask(Connection connection) throws SQLException;
  }

  private final Upstream upstream;
  private @Nullable Connection connection;

  Lookups(Upstream upstream) {
    this.upstream = upstream;
  }

  /** Whether the account may read any column that the table has or gets. False if in doubt. */
  boolean readsWhole(TableName name) {
    return ask(open -> {
          Predicate<String> readable = Access.readableColumns(open, name.database(), name.table());
          return readable != null && readable.test("");
        })
        .orElse(false);
  }

  /** False if the table now has another engine, or if MySQL does not answer. */
  boolean mayHaveEngine(TableName name, String engine) {
    return ask(open -> new Dictionary(open, upstream.facts()).engine(name))
        .map(found -> found.isEmpty() || found.equals(engine))
        .orElse(false);
  }

  /** The table as it is now; empty if it is gone, or if MySQL does not answer. */
  Optional<TableDefinition> definition(TableName name) {
    return ask(open -> Optional.ofNullable(new Dictionary(open, upstream.facts()).table(name)))
        .flatMap(found -> found);
  }

  /** Whether the server was started before a time of its own clock. False if in doubt. */
  boolean hasRunSince(long micros) {
    return ask(open -> {
          long wholeSeconds = Long.parseLong(Queries.status(open, "Uptime"));
          return Positions.clockMicros(open) - SECONDS.toMicros(wholeSeconds - 1) < micros;
        })
        .orElse(false);
  }

  /** Has MySQL work out a query of one value, and puts that in a row. Says whether it could. */
  boolean evaluate(String query, Codec codec, Row row, int column) {
    return ask(open -> {
          TextRows rows = new TextRows(open, query);
          Row value = new Row(1);
          boolean found = false;
          while (rows.next()) {
            rows.readValue(codec, value, 0);
            row.set(column, value.copy(), 0);
            found = true;
          }
          return found;
        })
        .orElse(false);
  }

  /** Asks twice, since MySQL may have closed a connection that was idle. */
  private <T> Optional<T> ask(Question<T> question) {
    for (int attempt = 0; attempt < 2; attempt++) {
      try {
        if (connection == null) {
          connection = TextRows.connect(upstream);
        }
        return Optional.of(question.ask(connection));
      } catch (SQLException e) {
        LOG.debug("MySQL answered a question with error {}", e.getErrorCode());
        close();
      }
    }
    if (upstream.isClosed()) {
      // No answer means a reload, whereas the next stream reads the event again and can ask.
      throw new CancellationException("The link to MySQL was closed");
    }
    return Optional.empty();
  }

  /** The next question gets a new connection, which knows the account's present grants. */
  @Override
  public void close() {
    if (connection != null) {
      Connections.discard(connection);
      connection = null;
    }
  }
}
