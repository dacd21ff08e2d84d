-- title: NOT NULL columns added without a default hold the zero of their type, in place
-- not on MARIADB: its JSON type has no implicit default
-- before
CREATE TABLE t (id INT PRIMARY KEY);
CREATE TABLE m (id INT PRIMARY KEY) ENGINE = MyISAM;
CREATE VIEW v AS SELECT id FROM t;
INSERT INTO t VALUES (1);
INSERT INTO m VALUES (1);
-- after
SET SESSION sql_mode = '';
ALTER TABLE t ADD j JSON NOT NULL, ADD d DATE NOT NULL, ADD e ENUM('x','y') NOT NULL, ADD b BINARY(2) NOT NULL, ADD s TEXT NOT NULL, MODIFY id BIGINT;
ALTER TABLE m DROP FOREIGN KEY none_such;
SET SESSION binlog_row_image = MINIMAL;
INSERT INTO t (id) VALUES (5000000000);
SET SESSION binlog_row_image = FULL, sql_mode = DEFAULT;
-- check
SELECT id, JSON_TYPE(j) FROM t;
SELECT * FROM v;
