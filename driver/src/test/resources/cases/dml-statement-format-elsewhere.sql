-- title: Statement-format DML in another database reloads nothing
-- before
CREATE TABLE t (id INT PRIMARY KEY);
CREATE TABLE ${other}.t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1);
-- after
SET SESSION binlog_format = STATEMENT;
INSERT INTO ${other}.t VALUES (2);
DELETE FROM mysql.servers WHERE Server_name = '${db}';
SET SESSION binlog_format = ROW;
