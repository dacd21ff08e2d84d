-- title: REPLACE and ON DUPLICATE KEY UPDATE under minimal images keep defaults, triggers and generated columns right
-- reloads on MARIADB: it leaves computed values out of partial images
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT DEFAULT 7, b TEXT, n INT, ts DATETIME(6) DEFAULT NOW(6) ON UPDATE NOW(6), v TEXT AS (CONCAT(a, b)) VIRTUAL, s INT AS (a + n) STORED, r DOUBLE DEFAULT (RAND()));
CREATE TRIGGER bump BEFORE UPDATE ON t FOR EACH ROW SET NEW.n = OLD.n + 1;
INSERT INTO t (id, a, b, n) VALUES (1, 1, 'one', 1), (2, 2, 'two', 2), (3, 3, 'three', 3), (4, 4, 'four', 4);
-- after
SET SESSION binlog_row_image = MINIMAL;
REPLACE INTO t (id) VALUES (1);
INSERT INTO t (id, b) VALUES (2, 'x'), (5, 'y') ON DUPLICATE KEY UPDATE a = 20;
UPDATE t x JOIN t y ON x.id = 3 AND y.id = 2 SET x.b = y.b;
SET SESSION binlog_row_image = NOBLOB;
REPLACE INTO t (id, a) VALUES (3, 30);
UPDATE t SET a = 40 WHERE id = 4;
INSERT INTO t (id) VALUES (2), (6) ON DUPLICATE KEY UPDATE a = 21;
SET SESSION binlog_row_image = FULL;
