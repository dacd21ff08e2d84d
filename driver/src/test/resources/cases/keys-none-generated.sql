-- title: A table without a key finds its rows although it has virtual, large and functional columns
-- not on MARIADB: it has no functional indexes
-- needs: 8.0.13
-- before
CREATE TABLE t (a INT, b TEXT, j JSON, v TEXT AS (CONCAT(a, b)) VIRTUAL, w JSON AS (JSON_ARRAY(a, j)) VIRTUAL, f FLOAT, z DOUBLE, KEY ((a + 1)));
INSERT INTO t (a, b, j, f, z) VALUES (1, 'x', '{"k": "some long text"}', 1.2345678, -0e0), (1, 'x', '{"k": "some long text"}', 1.2345678, 0e0), (2, NULL, JSON_ARRAY(1.50, NOW()), 0, 1);
-- after
UPDATE t SET b = 'y' WHERE a = 1 LIMIT 1;
UPDATE t SET a = a + 10;
SET SESSION binlog_row_value_options = 'PARTIAL_JSON';
UPDATE t SET j = JSON_SET(j, '$.k', 'short') WHERE a = 11;
SET SESSION binlog_row_image = MINIMAL;
UPDATE t SET j = JSON_SET(j, '$.k', 's') WHERE b = 'y';
DELETE FROM t WHERE a = 12;
SET SESSION binlog_row_image = FULL, binlog_row_value_options = '';
