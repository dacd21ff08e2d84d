package io.mzmysql.jdbc.meta;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;

/** Tables and views with every kind of thing that metadata describes. */
final class VariedSchema {
  static final List<String> NAMES =
      List.of("every_type", "parent", "child", "Odd `name'", "heap", "split", "v", "joined");

  private VariedSchema() {}

  static void create(TestDatabase db) throws SQLException {
    db.run(
        """
        CREATE TABLE every_type (id INT(5) ZEROFILL PRIMARY KEY, flag BOOL DEFAULT TRUE, ti TINYINT,
          tu TINYINT UNSIGNED, tz TINYINT(1) ZEROFILL, si SMALLINT, su SMALLINT UNSIGNED, mi MEDIUMINT,
          mu MEDIUMINT UNSIGNED, bi BIGINT NOT NULL DEFAULT -1, bu BIGINT UNSIGNED, de DECIMAL(7,2) DEFAULT 1,
          du DECIMAL UNSIGNED, f FLOAT DEFAULT 1.2345678, fu FLOAT(5,1) UNSIGNED, d DOUBLE, dd DOUBLE(6,2),
          b1 BIT, b9 BIT(9) DEFAULT 5, y YEAR DEFAULT 5, da DATE, t0 TIME, t3 TIME(3) DEFAULT '-1:00:00',
          dt DATETIME(2) DEFAULT NOW(2) ON UPDATE NOW(2), ts TIMESTAMP NULL DEFAULT '2020-06-01 12:00:00',
          tn TIMESTAMP(6) NULL ON UPDATE NOW(6), c CHAR(3) CHARSET latin1 DEFAULT 'é',
          vc VARCHAR(9) DEFAULT '😀\\\\''' COMMENT 'it''s', tt TINYTEXT, tx TEXT DEFAULT ('a''b'),
          mt MEDIUMTEXT CHARSET utf16, lt LONGTEXT COLLATE utf8mb4_bin, bn BINARY(3) DEFAULT 'a',
          vb VARBINARY(4) DEFAULT x'ff01', tb TINYBLOB, bl BLOB, lb LONGBLOB, j JSON,
          e ENUM('a','it''s','unsigned') DEFAULT 'it''s', s SET('x','yy') NOT NULL DEFAULT 'x,yy',
          eb ENUM('a') CHARSET binary, p POINT NOT NULL SRID 4326, geo GEOMETRY, gc GEOMETRYCOLLECTION,
          g VARCHAR(20) AS (CONCAT(vc, 'a')) STORED INVISIBLE, gv INT AS (ti + 1), /*!90000 vec VECTOR(3), */
          KEY functional ((ti + 1) DESC, vc(3)) COMMENT 'k', SPATIAL KEY (p), FULLTEXT (tx),
          UNIQUE a_b (si, su), UNIQUE (mi), KEY Zed (mu, bi) INVISIBLE, KEY _low (da),
          CHECK (ti > 0), CONSTRAINT soft CHECK (vc <> 'a') NOT ENFORCED)
        CHARSET utf8mb4 COMMENT 'all types' ROW_FORMAT=DYNAMIC STATS_PERSISTENT=1\
        """,
        "CREATE TABLE parent (b INT, a INT, code CHAR(2) NOT NULL UNIQUE, PRIMARY KEY (b, a))",
        """
        CREATE TABLE child (id BIGINT AUTO_INCREMENT NOT NULL UNIQUE, x INT, y INT, code CHAR(2), boss BIGINT,
          FOREIGN KEY (x, y) REFERENCES parent (b, a) ON DELETE CASCADE ON UPDATE SET NULL,
          CONSTRAINT by_code FOREIGN KEY (code) REFERENCES parent (code) ON DELETE RESTRICT,
          FOREIGN KEY (boss) REFERENCES child (id))\
        """,
        "CREATE TABLE `Odd ``name'` (`a%b` INT, `Größe` VARCHAR(9) NOT NULL, UNIQUE (`Größe`(3)))",
        "CREATE TABLE heap (id INT PRIMARY KEY, n INT, KEY (n) USING BTREE) ENGINE = MEMORY",
        "CREATE TABLE split (d INT PRIMARY KEY) PARTITION BY RANGE COLUMNS (d) (PARTITION p VALUES LESS THAN (5))",
        "CREATE VIEW v (n, w, ts) AS SELECT id + 1, vc, ts FROM every_type",
        "CREATE VIEW joined AS SELECT p.code, COUNT(*) n, NULL nothing FROM parent p JOIN child ON x = b GROUP BY p.code");
  }
}
