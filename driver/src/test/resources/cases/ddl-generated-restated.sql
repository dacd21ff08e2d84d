-- title: A generated column is moved, renamed and widened in place under the same expression
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, n VARCHAR(9), g INT AS (a * 2) STORED, u VARCHAR(20) AS (UPPER(n)) VIRTUAL);
INSERT INTO t (id, a, n) VALUES (1, 1, 'x');
-- after
ALTER TABLE t MODIFY n VARCHAR(15);
ALTER TABLE t MODIFY a BIGINT;
INSERT INTO t (id, a, n) VALUES (2, 2, 'y');
