-- title: Old rows keep the default that a column was added with
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
ALTER TABLE t ADD a INT DEFAULT 1;
ALTER TABLE t ALTER a SET DEFAULT 2;
INSERT INTO t (id) VALUES (3);
ALTER TABLE t MODIFY a BIGINT DEFAULT 3 FIRST;
SET SESSION binlog_row_image = MINIMAL;
INSERT INTO t (id) VALUES (4);
ALTER TABLE t ALTER a DROP DEFAULT, ADD INDEX (a);
DELETE FROM t WHERE id = 2;
-- check
SELECT id FROM t WHERE a = 1;
