-- title: NOBLOB images keep the large values that they omit, with and without a key
-- before
CREATE TABLE t (id INT PRIMARY KEY, n INT, b BLOB, s TEXT, j JSON, KEY (n));
CREATE TABLE bare (n INT, s TEXT);
INSERT INTO t VALUES (1, 1, X'00FF', 'one', '[1]'), (2, 2, X'01', 'two', '[2]'), (3, 3, NULL, NULL, NULL);
INSERT INTO bare VALUES (1, 'a'), (1, 'b'), (2, 'c');
-- after
SET SESSION binlog_row_image = NOBLOB;
UPDATE t SET n = 10 WHERE id = 1;
UPDATE t SET id = 20, s = 'deux' WHERE id = 2;
DELETE FROM t WHERE id = 3;
INSERT INTO t (id, n) VALUES (4, 4);
UPDATE bare SET n = 5 WHERE s = 'b';
DELETE FROM bare WHERE s = 'c';
SET SESSION binlog_row_image = FULL;
-- check
SELECT id FROM t WHERE n IN (1, 3, 10);
