-- title: A session in MIXED format writes by statement and by row
-- reloads: allowed
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, note VARCHAR(40));
CREATE TRIGGER g AFTER UPDATE ON t FOR EACH ROW INSERT INTO log (note) VALUES (NEW.v);
CREATE TABLE ${other}.o (id INT);
CREATE TRIGGER ${other}.h AFTER INSERT ON ${other}.o FOR EACH ROW DELETE FROM ${db}.t WHERE id = NEW.id;
-- after
SET SESSION binlog_format = MIXED;
BEGIN;
UPDATE t SET v = v + 1;
INSERT INTO log (note) VALUES (UUID());
SAVEPOINT s;
DELETE FROM log;
ROLLBACK TO s;
COMMIT;
CREATE TEMPORARY TABLE scratch SELECT * FROM t;
INSERT INTO t SELECT id + 10, v FROM scratch;
DROP TEMPORARY TABLE scratch;
USE ${other};
INSERT INTO o VALUES (1);
