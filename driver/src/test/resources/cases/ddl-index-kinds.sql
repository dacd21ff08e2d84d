-- title: Every kind of index is added, renamed, hidden and dropped in place
-- not on MARIADB: it has no SRID
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, s VARCHAR(50), x TEXT, j JSON, p POINT NOT NULL SRID 0);
INSERT INTO t VALUES (1, 1, 'One', 'text', '[1,2]', POINT(1, 1)), (2, NULL, 'two', NULL, '[3]', POINT(2, 2));
-- after
CREATE UNIQUE INDEX u USING BTREE ON t (a DESC, s(3)) COMMENT 'c' ALGORITHM = INPLACE LOCK = NONE;
CREATE FULLTEXT INDEX f ON t (x);
INSERT INTO t VALUES (3, 3, 'three', 'more', '[]', POINT(3, 3));
CREATE SPATIAL INDEX g ON t (p);
ALTER TABLE t ADD INDEX e ((LOWER(s))), ADD INDEX ((a + 1));
ALTER TABLE t ADD INDEX m ((CAST(j AS UNSIGNED ARRAY)));
UPDATE t SET s = 'ONE', j = '[4]' WHERE id = 1;
ALTER TABLE t ADD n INT DEFAULT 4;
INSERT INTO t VALUES (4, 4, 'four', NULL, '[5]', POINT(4, 4), 5);
ALTER TABLE t RENAME INDEX u TO w, ALTER INDEX e INVISIBLE;
DROP INDEX f ON t;
ALTER TABLE t DROP INDEX m, DROP INDEX functional_index, DROP INDEX g;
DELETE FROM t WHERE id = 2;
-- check
SELECT id FROM t WHERE a >= 3;
