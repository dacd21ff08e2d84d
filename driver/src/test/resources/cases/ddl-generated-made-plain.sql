-- title: A stored column loses its expression and keeps its values
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, s INT AS (a * 2) STORED, v INT AS (a + 1));
INSERT INTO t (id, a) VALUES (1, 1), (2, NULL);
-- after
ALTER TABLE t MODIFY s INT, DROP v;
UPDATE t SET a = 7;
ALTER TABLE t DROP a;
INSERT INTO t VALUES (3, 3);
