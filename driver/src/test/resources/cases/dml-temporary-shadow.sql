-- title: A temporary table that hides a real one leaves it alone
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
CREATE TEMPORARY TABLE t (x TEXT);
INSERT INTO t VALUES ('temporary');
ALTER TABLE t ADD y INT;
CREATE INDEX i ON t (y);
CREATE TABLE copied AS SELECT * FROM t;
CREATE TABLE alike LIKE t;
INSERT INTO alike SELECT * FROM t;
TRUNCATE t;
DROP TABLE t;
INSERT INTO t VALUES (3, 30);
CREATE TEMPORARY TABLE s SELECT * FROM t;
UPDATE t JOIN s USING (id) SET t.v = s.v + 1;
ALTER TABLE t ADD w INT DEFAULT 1;
DROP TABLE s, copied;
TRUNCATE alike;
