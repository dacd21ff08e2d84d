-- title: A table gains and loses its key with no new copy
-- before
CREATE TABLE t (a INT NOT NULL, b VARCHAR(9));
INSERT INTO t VALUES (1, 'x'), (2, 'x');
-- after
ALTER TABLE t ADD UNIQUE u (a);
UPDATE t SET b = 'y' WHERE a = 1;
ALTER TABLE t ADD PRIMARY KEY (b, a);
SET SESSION binlog_row_image = MINIMAL;
UPDATE t SET a = 3 WHERE a = 2;
ALTER TABLE t DROP PRIMARY KEY;
UPDATE t SET b = 'z' WHERE a = 3;
DROP INDEX u ON t;
INSERT INTO t VALUES (1, 'y'), (1, 'y');
DELETE FROM t WHERE a = 1 LIMIT 2;
