package io.mzmysql.mirror;

import static io.mzmysql.mirror.RandomType.pick;
import static java.util.stream.Collectors.joining;

import io.mzmysql.mirror.RandomSchema.Column;
import io.mzmysql.mirror.RandomSchema.Table;
import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Runs random transactions, session settings and DDL, any of which MySQL may refuse. */
final class RandomWork implements Writers.Step {
  private static final int IDS = 60;
  private static final List<String> SETTINGS =
      List.of(
          "binlog_row_image = FULL",
          "binlog_row_image = FULL",
          "binlog_row_image = MINIMAL",
          "binlog_row_image = NOBLOB",
          "/*!80003 binlog_row_value_options = 'PARTIAL_JSON' */ /*M! binlog_annotate_row_events = 1 */",
          "/*!80003 binlog_row_value_options = '' */ /*M! binlog_annotate_row_events = 0 */",
          "/*!80020 binlog_transaction_compression */ /*M! binlog_alter_two_phase */ = ON",
          "/*!80020 binlog_transaction_compression */ /*M! binlog_alter_two_phase */ = OFF");

  private final RandomSchema schema;
  private final LongAdder accepted = new LongAdder();

  RandomWork(RandomSchema schema) {
    this.schema = schema;
  }

  /** The number of statements that MySQL accepted. */
  long accepted() {
    return accepted.sum();
  }

  @Override
  public void run(Session mysql, Random random) throws SQLException {
    mysql.run("SET sql_mode = '', lock_wait_timeout = 1, innodb_lock_wait_timeout = 1");
    int choice = random.nextInt(100);
    if (choice < 4) {
      attempt(() -> schema.change(mysql, random));
    } else if (choice < 10) {
      mysql.run("SET " + pick(random, SETTINGS));
    } else if (choice < 15) {
      xa(mysql, random);
    } else if (choice < 40) {
      transaction(mysql, random);
    } else {
      write(mysql, random);
    }
  }

  private void transaction(Session mysql, Random random) throws SQLException {
    mysql.run("BEGIN", "SAVEPOINT s0");
    for (int i = random.nextInt(6); i >= 0; i--) {
      write(mysql, random);
      if (random.nextInt(4) == 0) {
        String command = pick(random, List.of("SAVEPOINT s", "ROLLBACK TO s")) + random.nextInt(2);
        attempt(() -> mysql.run(command));
      }
    }
    mysql.run(random.nextInt(8) == 0 ? "ROLLBACK" : "COMMIT");
  }

  private void xa(Session mysql, Random random) throws SQLException {
    String xid = "'x" + random.nextLong() + "'";
    mysql.run("XA START " + xid);
    write(mysql, random);
    write(mysql, random);
    boolean prepared =
        attempt(() -> mysql.run("XA END " + xid)) && attempt(() -> mysql.run("XA PREPARE " + xid));
    attempt(
        () -> mysql.run((prepared && random.nextInt(5) > 0 ? "XA COMMIT " : "XA ROLLBACK ") + xid));
  }

  private void write(Session mysql, Random random) throws SQLException {
    String sql = statement(random, pick(random, schema.tables()));
    attempt(() -> mysql.run(sql));
  }

  private static String statement(Random random, Table table) {
    String name = table.name();
    Column column = pick(random, table.columns());
    int id = random.nextInt(IDS);
    String where = " WHERE id BETWEEN %d AND %d LIMIT 3".formatted(id, id + random.nextInt(4));
    return switch (random.nextInt(12)) {
      case 0 -> "DELETE FROM " + name + where;
      case 1 -> "UPDATE " + name + " SET id = " + random.nextInt(IDS) + where;
      case 2 -> "UPDATE " + name + " SET ref = " + random.nextInt(IDS) + where;
      case 3, 4, 5 ->
          "UPDATE %s SET %s = %s%s".formatted(name, column.name(), newValue(random, column), where);
      case 6 -> "REPLACE" + rows(random, table);
      case 7 ->
          "INSERT IGNORE %s (id, %s) VALUES (%d, %s)"
              .formatted(name, column.name(), id, value(random, column));
      default -> "INSERT IGNORE" + rows(random, table);
    };
  }

  private static String rows(Random random, Table table) {
    String names = table.columns().stream().map(Column::name).collect(joining(", "));
    return Stream.generate(() -> row(random, table))
        .limit(1 + random.nextInt(4))
        .collect(joining(", ", " %s (id, ref, %s) VALUES ".formatted(table.name(), names), ""));
  }

  private static String row(Random random, Table table) {
    Integer ref = random.nextInt(4) == 0 ? null : random.nextInt(IDS);
    return table.columns().stream()
        .map(column -> value(random, column))
        .collect(joining(", ", "(" + random.nextInt(IDS) + ", " + ref + ", ", ")"));
  }

  private static String newValue(Random random, Column column) {
    return column.type().sql().equals("JSON") && random.nextBoolean()
        ? "JSON_SET(%s, '$.a', %d)".formatted(column.name(), random.nextInt())
        : value(random, column);
  }

  private static String value(Random random, Column column) {
    return column.nullable() && random.nextInt(6) == 0 ? "NULL" : column.type().value(random);
  }

  private interface Action {
    void run() throws SQLException;
  }

  private boolean attempt(Action action) throws SQLException {
    try {
      action.run();
      accepted.increment();
      return true;
    } catch (SQLRecoverableException lost) {
      throw lost;
    } catch (SQLException refused) {
      return false;
    }
  }
}
