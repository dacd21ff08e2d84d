-- title: Statement-format DML arrives, with the rows that its triggers wrote
-- reloads: allowed
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
CREATE TABLE audit (id INT PRIMARY KEY);
CREATE TABLE ${other}.outside (id INT PRIMARY KEY);
CREATE TRIGGER ai AFTER INSERT ON t FOR EACH ROW INSERT INTO audit VALUES (NEW.id);
CREATE TRIGGER ${other}.oi AFTER INSERT ON ${other}.outside FOR EACH ROW INSERT INTO ${db}.audit VALUES (NEW.id);
-- after
SET SESSION binlog_format = STATEMENT;
INSERT INTO t VALUES (1, 1), (2, 2);
UPDATE t SET v = v * 10;
INSERT INTO ${other}.outside VALUES (100);
SET SESSION binlog_format = ROW;
INSERT INTO t VALUES (3, 3);
