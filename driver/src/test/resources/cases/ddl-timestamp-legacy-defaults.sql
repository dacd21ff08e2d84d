-- title: TIMESTAMP columns get their implicit defaults when explicit_defaults_for_timestamp is off
-- reloads: allowed
-- before
CREATE TABLE t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1);
-- after
SET explicit_defaults_for_timestamp = OFF, sql_mode = '';
ALTER TABLE t ADD a TIMESTAMP, ADD b TIMESTAMP, ADD c TIMESTAMP NULL;
CREATE TABLE u (id INT PRIMARY KEY, a TIMESTAMP(3), b TIMESTAMP);
SET binlog_row_image = MINIMAL;
INSERT INTO t (id) VALUES (2);
INSERT INTO u (id) VALUES (1);
