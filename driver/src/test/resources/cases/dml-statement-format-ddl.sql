-- title: DDL in a session of STATEMENT format stays in place
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
SET SESSION binlog_format = STATEMENT;
CREATE TEMPORARY TABLE scratch (id INT);
ALTER TABLE t ADD w INT DEFAULT 1;
CREATE TABLE u LIKE t;
DROP TEMPORARY TABLE scratch;
SET SESSION binlog_format = ROW;
INSERT INTO u SELECT * FROM t;
