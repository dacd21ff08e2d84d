-- title: A statement that reads a system table and writes a mirrored one reloads it
-- reloads: allowed
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 1);
-- after
SET binlog_format = STATEMENT;
USE mysql;
UPDATE ${db}.t LEFT JOIN servers ON FALSE SET v = 2;
