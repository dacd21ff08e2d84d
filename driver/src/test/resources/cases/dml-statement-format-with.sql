-- title: Statement-format DML arrives from a common table expression, a join and a function
-- not on MARIADB: it has no WITH before UPDATE
-- reloads: allowed
-- before
CREATE TABLE a (id INT PRIMARY KEY, v INT);
CREATE TABLE b LIKE a;
CREATE TABLE c LIKE a;
CREATE TABLE d LIKE a;
INSERT INTO a VALUES (1, 1);
INSERT INTO b VALUES (1, 1);
INSERT INTO c VALUES (1, 1), (2, 2);
CREATE FUNCTION ${other}.f() RETURNS INT DETERMINISTIC BEGIN INSERT INTO ${db}.d VALUES (1, 1); RETURN 1; END;
-- after
SET binlog_format = STATEMENT;
WITH x AS (SELECT 1 id) UPDATE a JOIN x USING (id) SET v = 5;
DELETE y FROM c y JOIN b ON b.id = y.id;
UPDATE a, ${db}.b z SET z.v = 7;
USE ${other};
SELECT f();
