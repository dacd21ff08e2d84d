-- title: DDL that runs inside a procedure is followed in the procedure's database
-- before
CREATE TABLE t (id INT PRIMARY KEY);
CREATE TABLE ${other}.t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1);
CREATE PROCEDURE grow() BEGIN ALTER TABLE t ADD v INT DEFAULT 3; CREATE TABLE u LIKE t; INSERT INTO u SELECT * FROM t; END;
CREATE PROCEDURE ${other}.wipe() TRUNCATE t;
CREATE PROCEDURE made(n INT) CREATE TABLE made SELECT n AS n, 'x' AS s;
-- after
CALL ${other}.wipe();
USE ${other};
CALL ${db}.grow();
CALL ${db}.made(4);
