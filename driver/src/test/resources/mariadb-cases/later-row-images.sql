-- title: FULL_NODUP leaves unchanged columns out of the new row, and ALTER copies a table online
-- needs: 11.4
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, b TEXT);
CREATE TABLE bare (a INT, b TEXT);
INSERT INTO t VALUES (1, 1, 'x'), (2, 2, 'y');
INSERT INTO bare SELECT a, b FROM t;
-- after
SET binlog_row_image = FULL_NODUP;
UPDATE t SET a = a + 5;
UPDATE bare SET b = 'z' WHERE a = 1;
ALTER TABLE t MODIFY a BIGINT, ALGORITHM = COPY, LOCK = NONE;
UPDATE t SET b = NULL WHERE id = 2;
