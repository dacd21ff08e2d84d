-- title: A sequence is a table of one row, and fills the tables that use it
-- before
CREATE SEQUENCE s START WITH 10 INCREMENT BY 5 CACHE 2;
CREATE TABLE t (id INT PRIMARY KEY DEFAULT NEXTVAL(s), a INT);
INSERT INTO t (a) VALUES (1), (2), (3);
-- after
CREATE SEQUENCE gone;
CREATE TABLE live (id BIGINT PRIMARY KEY DEFAULT NEXT VALUE FOR s, a INT);
INSERT INTO t (a) VALUES (4), (5), (6);
INSERT INTO live (a) SELECT a FROM t;
BEGIN;
INSERT INTO t (a) VALUES (7), (8), (9);
ROLLBACK;
DO SETVAL(s, 1000);
INSERT INTO t (a) VALUES (10);
DROP SEQUENCE gone;
-- check
SELECT * FROM s;
