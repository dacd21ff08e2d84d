-- title: Columns turn invisible and back in place
-- not on MARIADB: it has no SET VISIBLE
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT INVISIBLE, b INT);
INSERT INTO t (id, a, b) VALUES (1, 2, 3);
-- after
ALTER TABLE t ALTER a SET VISIBLE, ALTER COLUMN b SET INVISIBLE, ADD c INT DEFAULT 4 /*!80023 INVISIBLE */;
INSERT INTO t VALUES (2, 5);
ALTER TABLE t MODIFY c BIGINT;
CREATE TABLE u LIKE t;
INSERT INTO u (id, b) VALUES (1, 9);
-- check
SELECT id, a, b, c FROM t;
SELECT b FROM u;
