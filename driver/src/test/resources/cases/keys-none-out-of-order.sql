-- title: Just after losing a column, a table without a key finds rows that change in any order
-- before
CREATE TABLE t (a INT, b INT, gone INT);
INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900) SELECT i % 300, 0, i FROM n;
-- after
ALTER TABLE t DROP gone;
BEGIN;
INSERT INTO t VALUES (7, 0), (1000, 0);
UPDATE t SET b = 1 WHERE a % 2 = 0 ORDER BY a DESC;
SAVEPOINT s;
CREATE TEMPORARY TABLE scratch (id INT);
DELETE FROM t WHERE a < 50;
ROLLBACK TO s;
DELETE FROM t WHERE a % 3 = 1 ORDER BY CRC32(a) LIMIT 250;
COMMIT;
DELETE FROM t WHERE a % 5 = 0 ORDER BY a DESC LIMIT 100;
