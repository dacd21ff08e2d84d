package io.mzmysql.replication.schema;

import static java.util.stream.Collectors.joining;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes seeded DDL over a few tables and columns. MySQL refuses some of it. */
final class RandomDdl {
  private static final String[] TYPES = {
    "INT",
    "INT",
    "INT",
    "INT DEFAULT -7",
    "INT UNSIGNED DEFAULT '12'",
    "INT(4) ZEROFILL DEFAULT 1.5",
    "BIGINT UNSIGNED DEFAULT 18446744073709551615",
    "BOOL DEFAULT TRUE",
    "TINYINT(3)",
    "MEDIUMINT",
    "DECIMAL(8,2) DEFAULT 1.005",
    "NUMERIC",
    "FLOAT DEFAULT 1.23",
    "DOUBLE(7,3) DEFAULT 2.0005",
    "REAL DEFAULT 1e20",
    "BIT(9) DEFAULT b'101'",
    "YEAR DEFAULT 69",
    "DATE DEFAULT '2020-2-29'",
    "TIME(2) DEFAULT '-100:00:01.5'",
    "DATETIME(3) DEFAULT NOW(3) ON UPDATE NOW(3)",
    "TIMESTAMP DEFAULT '2020-01-01 10:00:00'",
    "TIMESTAMP(6)",
    "CHAR(5) DEFAULT 'a '",
    "VARCHAR(5) DEFAULT 'é''\\\\'",
    "VARCHAR(20)",
    "VARCHAR(20) CHARSET latin1",
    "VARCHAR(3) BINARY",
    "VARCHAR(20) COLLATE utf8mb4_bin",
    "NCHAR(4)",
    "CHAR(4) CHARSET utf8mb4 DEFAULT '😀'",
    "BINARY(3) DEFAULT 'a'",
    "VARBINARY(9) DEFAULT x'ff00'",
    "TEXT",
    "TEXT(100)",
    "TINYBLOB",
    "JSON",
    "ENUM('a','b ') DEFAULT 'b'",
    "ENUM('a','b','c')",
    "SET('x','y','z') DEFAULT 'z,x'",
    "ENUM('?','😀') CHARSET utf8mb4 DEFAULT '😀'",
    "POINT",
    "INT DEFAULT (1 + 1)",
    "INT AS (id + 1)",
    "INT AS (id * 2) STORED",
    "SERIAL"
  };
  private static final String[] CHARSETS = {
    "latin1", "utf8mb4", "utf8mb3", "utf8mb4 COLLATE utf8mb4_bin", "latin1 COLLATE latin1_bin"
  };

  private final Random random;

  RandomDdl(long seed) {
    random = new Random(seed);
  }

  String next() {
    return switch (random.nextInt(30)) {
      case 0, 1, 2 ->
          "CREATE TABLE %s (id INT %s, a INT, %s%s) %s"
              .formatted(
                  table(),
                  pick("PRIMARY KEY", "NOT NULL UNIQUE", "AUTO_INCREMENT KEY"),
                  list(this::column, 3),
                  maybe(2, ", " + list(this::key, 3)),
                  maybe(2, option()));
      case 3 -> "CREATE TABLE %s LIKE %s".formatted(table(), table());
      case 4 -> "RENAME TABLE %s TO %s".formatted(table(), table());
      case 5 -> "DROP TABLE " + table();
      case 6 ->
          "CREATE %s INDEX %s ON %s (%s)"
              .formatted(maybe(3, "UNIQUE"), name(), table(), list(this::part, 2));
      case 7 -> "DROP INDEX %s ON %s".formatted(name(), table());
      default -> "ALTER TABLE %s %s".formatted(table(), list(this::clause, 3));
    };
  }

  private String clause() {
    return switch (random.nextInt(24)) {
      case 0, 1, 2, 3 -> "ADD " + column() + place();
      case 4, 5 -> "DROP " + name();
      case 6, 7 -> "MODIFY " + column() + place();
      case 8 -> "CHANGE " + name() + " " + column() + place();
      case 9, 10 -> "RENAME COLUMN " + name() + " TO " + name();
      case 11, 12, 13, 14 -> "ADD " + key();
      case 15 ->
          "DROP " + pick("INDEX ", "CONSTRAINT ", "FOREIGN KEY ") + pick(name(), generated());
      case 16 -> pick("DROP PRIMARY KEY", "DROP CONSTRAINT " + generated());
      case 17 -> "RENAME INDEX " + name() + " TO " + name();
      case 18 ->
          "ALTER "
              + name()
              + pick(" SET DEFAULT '1'", " DROP DEFAULT", " SET INVISIBLE", " SET DEFAULT NULL");
      case 19 -> "ALTER INDEX " + name() + pick(" VISIBLE", " INVISIBLE");
      case 20 -> "RENAME TO " + table();
      case 21 -> "CONVERT TO CHARACTER SET " + pick(CHARSETS);
      default -> option();
    };
  }

  private String column() {
    return name()
        + " "
        + pick(TYPES)
        + maybe(3, " NOT NULL")
        + maybe(9, " UNIQUE")
        + maybe(9, " COMMENT 'it''s'")
        + maybe(15, " INVISIBLE");
  }

  private String key() {
    String constraint = maybe(2, "CONSTRAINT " + maybe(2, name()) + " ");
    String columns = " " + maybe(2, name()) + " (" + list(this::part, 2) + ")";
    return switch (random.nextInt(10)) {
      case 0 -> constraint + "PRIMARY KEY" + columns;
      case 1, 2 -> constraint + "UNIQUE" + columns;
      case 3, 4, 5 ->
          constraint
              + "FOREIGN KEY %s (%s) REFERENCES %s (id) %s"
                  .formatted(
                      maybe(3, name()),
                      pick("a", "A", "id", name()),
                      table(),
                      maybe(2, pick("ON DELETE CASCADE", "ON UPDATE SET NULL ON DELETE RESTRICT")));
      case 6 -> constraint + "CHECK (" + name() + " <> 99)" + maybe(3, " NOT ENFORCED");
      default -> "KEY" + columns + maybe(5, pick(" USING BTREE", " USING HASH", " COMMENT 'k'"));
    };
  }

  private String part() {
    return random.nextInt(12) == 0
        ? "(id + 1)"
        : pick("id", "a", name(), name()) + maybe(6, "(3)") + maybe(5, " DESC");
  }

  private String option() {
    return pick(
        "CHARSET " + pick(CHARSETS),
        "COMMENT 'a\\nb'",
        "ROW_FORMAT=" + pick("COMPACT", "DEFAULT"),
        "STATS_PERSISTENT " + pick("0", "DEFAULT"),
        "ENGINE innodb",
        "AUTO_INCREMENT=9");
  }

  private String place() {
    return maybe(2, pick(" FIRST", " AFTER " + name(), " AFTER id"));
  }

  private String generated() {
    return table() + pick("_ibfk_", "_chk_") + pick("1", "2");
  }

  private String table() {
    return pick("t", "u", "v");
  }

  private String name() {
    return pick("a", "b", "c", "d", "e", "B");
  }

  private String list(Supplier<String> item, int most) {
    int count = random.nextBoolean() ? 1 : 1 + random.nextInt(most);
    return Stream.generate(item).limit(count).collect(joining(", "));
  }

  private String maybe(int oneIn, String text) {
    return random.nextInt(oneIn) == 0 ? text : "";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
