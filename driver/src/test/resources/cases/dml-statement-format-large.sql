-- title: A statement of megabytes on another database reloads nothing
-- reloads on MARIADB: it does not log which databases a statement used
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
CREATE TABLE ${other}.o (x LONGTEXT);
-- after
SET SESSION binlog_format = STATEMENT;
SET @statement = CONCAT('/* bulk */ insert into ${other}.o VALUES (''', REPEAT('x', 2000000), ''')');
PREPARE bulk FROM @statement;
EXECUTE bulk;
