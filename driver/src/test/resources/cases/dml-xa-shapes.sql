-- title: XA with savepoints, partial images, odd identifiers and DDL while it is prepared
-- before
CREATE TABLE t (id INT PRIMARY KEY, j JSON, v INT DEFAULT 3);
INSERT INTO t VALUES (1, '{"a": "long enough to edit", "b": 1}', 0);
-- after
SET SESSION binlog_row_image = MINIMAL /*!80003 , binlog_row_value_options = PARTIAL_JSON */;
XA START x'00FF', 'it''s', 77;
UPDATE t SET j = JSON_SET(j, '$.b', 2);
SAVEPOINT s;
INSERT INTO t (id) VALUES (2);
ROLLBACK TO s;
INSERT INTO t (id) VALUES (3);
XA END x'00FF', 'it''s', 77;
XA PREPARE x'00FF', 'it''s', 77;
XA COMMIT x'00FF', 'it''s', 77;
XA START 'empty';
XA END 'empty';
XA PREPARE 'empty';
XA COMMIT 'empty';
