-- title: The key of a table follows MySQL's choice among its unique keys, under minimal images
-- before
CREATE TABLE t (a INT, b INT NOT NULL, c INT NOT NULL, v INT, UNIQUE ua (a), UNIQUE ub (b), UNIQUE uc (c));
INSERT INTO t VALUES (1, 10, 100, 0), (2, 20, 200, 0);
-- after
SET binlog_row_image = MINIMAL;
ALTER TABLE t MODIFY a INT NOT NULL;
UPDATE t SET v = 1 WHERE a = 1;
ALTER TABLE t DROP KEY ub;
UPDATE t SET v = 2 WHERE a = 2;
ALTER TABLE t ADD PRIMARY KEY (b);
ALTER TABLE t DROP PRIMARY KEY;
DELETE FROM t WHERE a = 1;
