package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.DeclarationErrors;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.declare.Pin;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.settings.UpstreamSettings;
import io.mzmysql.replication.upstream.Connector;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.sql.expr.SqlError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks MySQL whether what a statement has declared is there, so that the statement itself fails.
 */
final class Probes {
  private Probes() {}

  static void logIn(UpstreamSettings upstream) throws SQLException {
    try (Connector connector = new Connector(upstream)) {
      connector.logIn().close();
    }
  }

  static void tables(UpstreamSettings upstream, List<DeclaredTable> tables) throws SQLException {
    if (tables.isEmpty()) {
      return;
    }
    try (Upstream server = Upstream.open(upstream);
        Connection connection = server.connect()) {
      var dictionary = new Dictionary(connection, server.facts());
      NameCase nameCase = NameCase.of(server.facts().lowerCaseTableNames());
      for (DeclaredTable table : tables) {
        TableName name = nameCase.table(table.upstream().database(), table.upstream().table());
        TableDefinition definition = dictionary.table(name);
        if (definition == null) {
          throw missing(table);
        }
        if (table.pin() != null) {
          checkColumns(table.pin(), definition);
        }
      }
    }
  }

  static SqlError missing(DeclaredTable table) {
    return new SqlError(
        1146,
        "42S02",
        "Table '%s' doesn't exist upstream, is a view, or is not one that source %s may read."
            .formatted(table.upstream(), table.source()));
  }

  private static void checkColumns(Pin pin, TableDefinition table) {
    for (String column : Stream.concat(pin.text().stream(), pin.excluded().stream()).toList()) {
      // An account with column grants does not see the columns that it has to leave out.
      if (table.column(column).isEmpty() && (table.isComplete() || !pin.excludes(column))) {
        throw new SqlError(
            1054, "42S22", "Unknown column '%s' in '%s'".formatted(column, table.name()));
      }
    }
    refuseExcluded(pin, pin.text().stream(), "TEXT COLUMNS names it too");
    refuseExcluded(
        pin,
        table.primaryKey().stream()
            .flatMap(key -> key.parts().stream())
            .map(IndexDefinition.Part::text),
        "it is part of the primary key");
    if (table.columns().stream().allMatch(column -> pin.excludes(column.name()))) {
      throw DeclarationErrors.invalid(
          "EXCLUDE COLUMNS leaves no column of '%s'.".formatted(table.name()));
    }
  }

  private static void refuseExcluded(Pin pin, Stream<String> columns, String reason) {
    Optional<String> column = columns.filter(pin::excludes).findFirst();
    if (column.isPresent()) {
      throw DeclarationErrors.invalid(
          "The column '%s' cannot be excluded: %s.".formatted(column.get(), reason));
    }
  }
}
