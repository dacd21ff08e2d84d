package io.mzmysql.mirror;

import static io.mzmysql.mirror.RandomType.pick;

import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Makes random tables and alters them. Every table has the columns {@code id} and {@code ref}, on
 * which keys and cascades are built, and random others. MySQL may refuse any statement.
 */
final class RandomSchema {
  private static final int MAX_TABLES = 7;
  private static final List<String> ACTIONS = List.of("CASCADE", "CASCADE", "SET NULL");

  record Column(String name, RandomType type, boolean nullable) {
    String sql() {
      return name + " " + type.sql() + (nullable ? " NULL" : " NOT NULL");
    }
  }

  /** The columns are those besides {@code id} and {@code ref}. */
  record Table(String name, List<Column> columns) {}

  private final List<Table> tables = new CopyOnWriteArrayList<>();
  private final StringBuffer history = new StringBuffer();
  private final boolean inPlaceOnly;
  private int names;

  /** With {@code inPlaceOnly}, no statement is made that the mirror may answer with a reload. */
  RandomSchema(boolean inPlaceOnly) {
    this.inPlaceOnly = inPlaceOnly;
  }

  List<Table> tables() {
    return List.copyOf(tables);
  }

  /** Creates tables until MySQL has accepted so many. */
  void createTables(Session mysql, Random random, int count) throws SQLException {
    mysql.run("SET sql_mode = ''");
    for (int attempt = 0; tables().size() < count; attempt++) {
      try {
        create(mysql, random);
      } catch (SQLException refused) {
        if (attempt > 100) {
          throw refused;
        }
      }
    }
  }

  synchronized void create(Session mysql, Random random) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      columns.add(newColumn(random));
    }
    Table table = new Table("t" + names++, columns);
    List<String> parts = new ArrayList<>(List.of("id INT NOT NULL", "ref INT"));
    columns.forEach(column -> parts.add(column.sql()));
    Column first = columns.get(0);
    String second = first.type().keyable() && !first.nullable() ? ", " + first.name() : "";
    parts.add(
        pick(
            random,
            List.of(
                "PRIMARY KEY (id)",
                "PRIMARY KEY (id)",
                "PRIMARY KEY (id DESC" + second + "), UNIQUE (id)",
                "UNIQUE (id)",
                "KEY (ref)")));
    boolean myIsam = random.nextInt(20) == 0;
    if (!myIsam && random.nextInt(3) > 0) {
      parts.add(foreignKey(random, table));
    }
    run(
        mysql,
        "CREATE TABLE %s (%s) ENGINE = %s"
            .formatted(table.name(), String.join(", ", parts), myIsam ? "MyISAM" : "InnoDB"));
    tables.add(table);
  }

  synchronized void change(Session mysql, Random random) throws SQLException {
    Table table = pick(random, tables);
    String name = table.name();
    switch (random.nextInt(inPlaceOnly ? 12 : 15)) {
      case 0, 1 -> {
        if (tables.size() < MAX_TABLES) {
          create(mysql, random);
        } else {
          run(mysql, "DROP TABLE " + name);
          tables.remove(table);
        }
      }
      case 2 -> run(mysql, "TRUNCATE " + name);
      case 3 -> {
        String newName = "t" + names++;
        run(mysql, "RENAME TABLE " + name + " TO " + newName);
        tables.set(tables.indexOf(table), new Table(newName, table.columns()));
      }
      case 4 -> run(mysql, "ALTER TABLE " + name + " " + indexChange(random, table));
      case 12, 13, 14 -> run(mysql, "ALTER TABLE " + name + " " + rewrite(random, table));
      default -> changeColumn(mysql, random, table);
    }
  }

  private void changeColumn(Session mysql, Random random, Table table) throws SQLException {
    List<Column> columns = new ArrayList<>(table.columns());
    Column old = columns.remove(random.nextInt(columns.size()));
    String place = pick(random, List.of("", " FIRST", " AFTER id"));
    String clause;
    if (columns.isEmpty() || random.nextInt(3) == 0) {
      Column added = newColumn(random);
      // MySQL may round a FLOAT default to six digits, so a longer one costs a reload.
      String value = added.type().sql().equals("FLOAT") ? "1.5" : added.type().value(random);
      String fill = added.type().keyable() ? " DEFAULT " + value : "";
      added = fill.isEmpty() ? new Column(added.name(), added.type(), true) : added;
      columns.addAll(List.of(old, added));
      clause = "ADD " + added.sql() + fill + place;
    } else if (random.nextBoolean()) {
      clause = "DROP " + old.name();
    } else {
      RandomType type = random.nextBoolean() ? old.type().widened() : old.type();
      Column changed = new Column("c" + names++, type, old.nullable());
      columns.add(changed);
      clause = "CHANGE " + old.name() + " " + changed.sql() + place;
    }
    run(mysql, "ALTER TABLE " + table.name() + " " + clause);
    tables.set(tables.indexOf(table), new Table(table.name(), columns));
  }

  private String indexChange(Random random, Table table) {
    String column = pick(random, table.columns()).name();
    String index = "i" + random.nextInt(2);
    return pick(
        random,
        List.of(
            "ADD INDEX %s (%s)".formatted(index, column),
            "ADD INDEX %s (%s DESC, ref)".formatted(index, column),
            "DROP INDEX " + index,
            "ADD " + foreignKey(random, table),
            "DROP FOREIGN KEY " + table.name() + "_ibfk_1"));
  }

  private String rewrite(Random random, Table table) {
    String column = pick(random, table.columns()).name();
    return pick(
        random,
        List.of(
            "DROP PRIMARY KEY",
            "ADD PRIMARY KEY (id)",
            "DROP INDEX id",
            "MODIFY " + column + " " + pick(random, RandomType.ALL).sql(),
            "CONVERT TO CHARACTER SET " + pick(random, List.of("latin1", "utf8mb4")),
            "ENGINE = " + pick(random, List.of("InnoDB", "MyISAM")),
            "ADD g%d BIGINT AS (id * 2) VIRTUAL".formatted(random.nextInt(2)),
            "ADD INDEX ((id + 1))"));
  }

  private String foreignKey(Random random, Table child) {
    Table parent = tables.isEmpty() ? child : pick(random, tables);
    return "FOREIGN KEY (%s) REFERENCES %s (id) ON DELETE %s ON UPDATE %s"
        .formatted(
            random.nextInt(5) == 0 ? "id" : "ref",
            parent.name(),
            pick(random, ACTIONS),
            pick(random, ACTIONS));
  }

  private Column newColumn(Random random) {
    return new Column("c" + names++, pick(random, RandomType.ALL), random.nextBoolean());
  }

  private void run(Session mysql, String ddl) throws SQLException {
    mysql.run(ddl);
    history.append(ddl).append(";\n");
  }

  /** The statements that MySQL accepted. */
  @Override
  public String toString() {
    return history.toString();
  }
}
