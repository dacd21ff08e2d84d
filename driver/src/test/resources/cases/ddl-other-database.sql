-- title: DDL on namesakes in another database changes nothing
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
USE ${other};
CREATE TABLE t (x TEXT);
INSERT INTO t VALUES ('x');
ALTER TABLE t ADD y INT DEFAULT (LENGTH(x));
ALTER TABLE ${db}.t ADD w INT DEFAULT 1;
CREATE TABLE ${db}.made LIKE ${db}.t;
TRUNCATE t;
RENAME TABLE t TO u;
DROP DATABASE ${other};
INSERT INTO ${db}.made SELECT * FROM ${db}.t;
