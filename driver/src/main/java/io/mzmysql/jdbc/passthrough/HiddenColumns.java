package io.mzmysql.jdbc.passthrough;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the mirror's {@code _sign} and {@code _version} from a table's own columns so named. */
record HiddenColumns(Source source, Router router) {
  private static final Pattern HIDDEN = Pattern.compile("_+(sign|version)");

  /** A hidden column that the statement names, if any. */
  @Nullable String namedBy(Reading statement) throws SQLException {
    for (String name : statement.underscored()) {
      if (HIDDEN.matcher(name).matches() && !isReal(name, statement)) {
        return name;
      }
    }
    return null;
  }

  private boolean isReal(String column, Reading statement) throws SQLException {
    if (anyHas(named(source.state().catalog().tables(), statement), column)) {
      return true;
    }
    // The column may be one that this application has just added.
    List<MirroredTable> tables =
        named(source.describedState(new Wait(0, () -> false)).catalog().tables(), statement);
    return tables.isEmpty() ? isOnMysql(column, statement) : anyHas(tables, column);
  }

  private static List<MirroredTable> named(List<MirroredTable> tables, Reading statement) {
    return tables.stream()
        .filter(table -> table.layout() != null && names(statement, table.name().table()))
        .toList();
  }

  private static boolean anyHas(List<MirroredTable> tables, String column) {
    return tables.stream()
        .flatMap(table -> table.knownLayout().definition().columns().stream())
        .anyMatch(definition -> definition.name().equalsIgnoreCase(column));
  }

  private boolean isOnMysql(String column, Reading statement) throws SQLException {
    return Objects.equals(
        true,
        router.forward(Reading.of(Route.DESCRIPTION), mysql -> hasOwner(mysql, column, statement)));
  }

  private static boolean hasOwner(Connection mysql, String column, Reading statement)
      throws SQLException {
    try (PreparedStatement owners =
        mysql.prepareStatement(
            "SELECT table_name FROM information_schema.columns WHERE column_name = ?")) {
      owners.setString(1, column);
      ResultSet tables = owners.executeQuery();
      while (tables.next()) {
        if (names(statement, tables.getString(1))) {
          return true;
        }
      }
      return false;
    }
  }

  private static boolean names(Reading statement, String table) {
    return statement.names().contains(table.toLowerCase(Locale.ROOT));
  }
}
