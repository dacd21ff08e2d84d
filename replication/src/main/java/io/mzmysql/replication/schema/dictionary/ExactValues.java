package io.mzmysql.replication.schema.dictionary;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ddl.PrintedTable;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Recovers the types, labels and defaults that the dictionary prints with a loss. No row is needed.
 */
final class ExactValues {
  private static final int COLUMN_DENIED = 1143;

  private final Connection connection;
  private final TableName table;
  private final boolean mariaDb;

  ExactValues(Connection connection, TableName table, boolean mariaDb) {
    this.mariaDb = mariaDb;
    this.connection = connection;
    this.table = table;
  }

  TableDefinition mend(TableDefinition printed) throws SQLException {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (ColumnDefinition column : printed.columns()) {
      try {
        columns.add(mend(column));
      } catch (SQLException e) {
        if (e.getErrorCode() != Dictionary.ACCESS_DENIED && e.getErrorCode() != COLUMN_DENIED) {
          throw e;
        }
        columns.add(column); // Its values cannot be read either.
      }
    }
    return printed.withColumns(columns);
  }

  private ColumnDefinition mend(ColumnDefinition printed) throws SQLException {
    ColumnDefinition column = printed;
    if (column.type().collation().fixedBinary() == FixedBinary.UUID && hasOldOrder(column)) {
      column = column.withType(MySqlType.fixedBinary(FixedBinary.OLD_UUID));
    }
    if (PrintedTable.hasDoubtfulLabels(column.type())) {
      column = column.withType(withExactLabels(column));
    }
    if (PrintedTable.hasDoubtfulDefault(printed)) {
      column = column.withDefault(new ColumnDefault.Constant(exactDefault(column)));
    }
    return column;
  }

  /** Only a comparison tells the two types that MariaDB calls UUID apart. */
  private boolean hasOldOrder(ColumnDefinition column) throws SQLException {
    String sql =
        "SELECT IFNULL((SELECT %s FROM %s LIMIT 0), '00000000-0000-7000-8000-000000000001') > '00000001-0000-7000-8000-000000000000'";
    return Queries.row(connection, sql.formatted(Quote.name(column.name()), table.sql()))
        .get(0)
        .equals("1");
  }

  private MySqlType withExactLabels(ColumnDefinition column) throws SQLException {
    MySqlType type = column.type();
    boolean isEnum = type.kind() == MySqlType.Kind.ENUM;
    String number = isEnum ? "n + 1" : "1 << n";
    List<String> found = mariaDb ? byVariable(column, number) : byRecursion(column, number);
    List<String> labels = new ArrayList<>();
    for (String hex : found) {
      byte[] bytes = HexFormat.of().parseHex(hex);
      String label = type.characterSet().decode(bytes);
      if (!type.characterSet().isWellFormed(bytes)
          || !isPrintedAs(label, type.labels().get(labels.size()))) {
        throw new SQLNonTransientException(
            "MySQL does not give the exact labels of %s.%s. Leave the table out with excludeTables."
                .formatted(table, column.name()),
            "0A000");
      }
      labels.add(label);
    }
    return isEnum
        ? MySqlType.enumOf(labels, type.collation())
        : MySqlType.setOf(labels, type.collation());
  }

  /**
   * The column of a recursive CTE keeps an ENUM or SET type if its first rows are NULL and that
   * column. Numbers that the recursive part stores in it then read back as labels.
   */
  private List<String> byRecursion(ColumnDefinition column, String number) throws SQLException {
    int count = column.type().labels().size();
    String sql =
        """
        WITH RECURSIVE `mz labels` (n, label) AS (
          SELECT 0, NULL UNION ALL SELECT 0, %s FROM %s WHERE FALSE
          UNION ALL SELECT n + 1, %s FROM `mz labels` WHERE n < %d)
        SELECT /*+ SET_VAR(cte_max_recursion_depth = 65536) */ HEX(label)
        FROM `mz labels` WHERE n > 0 ORDER BY n\
        """
            .formatted(Quote.name(column.name()), table.sql(), number, count);
    return Queries.rows(connection, sql).stream().map(row -> row.get(0)).toList();
  }

  /** MariaDB can give a variable the type of a column. */
  private List<String> byVariable(ColumnDefinition column, String number) throws SQLException {
    Queries.execute(
        connection,
        """
        BEGIN NOT ATOMIC
          DECLARE label TYPE OF %s.%s;
          SET @mz_labels = NULL;
          FOR n IN 0..%d DO
            SET label = %s;
            SET @mz_labels = CONCAT_WS(',', @mz_labels, HEX(label));
          END FOR;
        END"""
            .formatted(
                table.sql(), Quote.name(column.name()), column.type().labels().size() - 1, number));
    return List.of(Queries.value(connection, "SELECT @mz_labels").split(",", -1));
  }

  private static boolean isPrintedAs(String label, String printed) {
    return asciiOf(label).equals(asciiOf(printed));
  }

  private static String asciiOf(String text) {
    return CharacterSet.ASCII.convert(text).replace("?", "");
  }

  /** DEFAULT() is evaluated only for a row, but the condition of this join always is, once. */
  private Object exactDefault(ColumnDefinition column) throws SQLException {
    MySqlType type = column.type();
    String value = "DEFAULT(" + Quote.name(column.name()) + ")";
    String text;
    if (type.isFloatingPoint()) {
      text = "CONCAT(" + value + " + 0e0)";
    } else {
      text = type.isLabelled() ? "CONCAT(CAST(" + value + " AS UNSIGNED))" : "HEX(" + value + ")";
    }
    Queries.execute(
        connection,
        "SELECT 1 FROM (SELECT 1) `mz row` LEFT JOIN %s ON (@mz_default := %s) = 'never'"
            .formatted(table.sql(), text));
    String found = Queries.value(connection, "SELECT @mz_default");
    if (type.isFloatingPoint()) {
      return Double.valueOf(found);
    }
    if (type.isLabelled()) {
      return Long.parseUnsignedLong(found);
    }
    byte[] bytes = HexFormat.of().parseHex(found);
    return type.isText() ? type.characterSet().decode(bytes) : bytes;
  }
}
