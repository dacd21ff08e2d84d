-- title: Columns come and go beside generated and invisible ones, in place
-- not on MARIADB: it has no SET INVISIBLE
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, g INT AS (a * 2) VIRTUAL, s VARCHAR(20) AS (CONCAT('n', a)) STORED, h INT INVISIBLE DEFAULT 5, x INT);
INSERT INTO t (id, a) VALUES (1, 1), (2, NULL);
-- after
ALTER TABLE t ADD b INT DEFAULT 3 AFTER id, ADD i VARCHAR(3) DEFAULT 'i' INVISIBLE;
ALTER TABLE t DROP x, ALTER h SET VISIBLE, ALTER b SET INVISIBLE;
UPDATE t SET a = 7 WHERE id = 2;
ALTER TABLE t RENAME COLUMN g TO g2, ADD INDEX (s);
ALTER TABLE t MODIFY s VARCHAR(20);
ALTER TABLE t DROP g2;
INSERT INTO t (id, a, s) VALUES (3, 3, 'own');
-- check
SELECT id, b, i FROM t;
