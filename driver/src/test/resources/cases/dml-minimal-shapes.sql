-- title: MINIMAL images of timestamps, generated columns, empty rows and unique keys
-- reloads on MARIADB: it leaves computed values out of partial images
-- before
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, a INT DEFAULT 4, g INT AS (a + 1), s INT AS (a + 2) STORED, c TIMESTAMP(6) DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6), e INT DEFAULT (a * 2), x INT);
CREATE TABLE u (a INT NOT NULL, b INT NOT NULL, v INT, UNIQUE (b), UNIQUE (a));
CREATE TABLE k (a INT DEFAULT 1, b INT, UNIQUE (b));
INSERT INTO u VALUES (1, 2, 0), (2, 1, 0);
-- after
SET SESSION binlog_row_image = MINIMAL;
INSERT INTO t VALUES (), ();
UPDATE t SET x = 1 WHERE id = 1;
UPDATE t SET a = 9 WHERE id = 2;
UPDATE u SET v = 1 WHERE a = 1;
DELETE FROM u WHERE a = 2;
INSERT INTO k (b) VALUES (NULL), (NULL);
UPDATE k SET a = 2 LIMIT 1;
