-- title: A name is a table, a view and a table again
-- before
CREATE TABLE t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1);
-- after
RENAME TABLE t TO t2;
CREATE VIEW t AS SELECT * FROM t2;
INSERT INTO t VALUES (2);
CREATE TABLE n (id INT PRIMARY KEY, v INT);
INSERT INTO n VALUES (5, 5);
RENAME TABLE t TO old, n TO t;
UPDATE t SET v = 6;
-- check
SELECT * FROM old;
