-- title: A table without a key follows added, dropped and widened columns in place
-- before
CREATE TABLE t (a INT, b VARCHAR(5), m DECIMAL(6,2), c TEXT);
INSERT INTO t VALUES (1, 'x', 1, 'long'), (1, 'x', 1, 'long'), (2, 'y', 2, NULL), (3, 'z', 3, '');
-- after
ALTER TABLE t ADD n INT NOT NULL DEFAULT 4 FIRST;
UPDATE t SET n = 5 WHERE a = 1 LIMIT 1;
ALTER TABLE t DROP b;
DELETE FROM t WHERE n = 4 AND a = 1;
ALTER TABLE t MODIFY a BIGINT, MODIFY m DECIMAL(30,5);
DELETE FROM t WHERE a = 2;
UPDATE t SET c = 'new' WHERE a = 3;
