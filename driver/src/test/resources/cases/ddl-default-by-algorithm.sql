-- title: Implicit and odd defaults are the same by every algorithm
-- not on MARIADB: its JSON type has no implicit default
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
SET SESSION sql_mode = '';
ALTER TABLE t ADD a JSON NOT NULL, ADD b ENUM('x','y') NOT NULL, ADD c SET('x') NOT NULL, ADD d BIT(9) NOT NULL, ADD e DOUBLE DEFAULT -0.0, ADD f DOUBLE DEFAULT '-0', ADD g DOUBLE DEFAULT -0e0, ADD h CHAR(2) CHARSET utf32 NOT NULL, ADD i DECIMAL(3,1) DEFAULT -0.01, ALGORITHM = COPY;
ALTER TABLE t ADD j JSON NOT NULL, ADD k ENUM('x','y') NOT NULL, ADD l SET('x') NOT NULL, ADD m BIT(9) NOT NULL, ADD n FLOAT DEFAULT -0e0, ADD o TIMESTAMP(3) NOT NULL, ADD p TIME(3) DEFAULT '-00:00:00', FORCE, ALGORITHM = INPLACE;
UPDATE t SET v = 0 WHERE id = 1;
-- check
SELECT id, CONCAT_WS('|', e, f, g, i, n, p) AS texts FROM t;
