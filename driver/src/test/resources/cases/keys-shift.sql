-- title: Keys that shift onto each other's old values in one statement keep every row
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT, KEY (v));
INSERT INTO t VALUES (1, 1), (2, 2), (3, 3);
-- after
UPDATE t SET id = id + 1 ORDER BY id DESC;
UPDATE t SET id = id - 2, v = v + 1 ORDER BY id;
-- check
SELECT id FROM t WHERE v = 2;
