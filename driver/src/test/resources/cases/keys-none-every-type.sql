-- title: Rows of a keyless table are found by values of every type, after added columns too
-- not on MARIADB: it has no CAST AS JSON
-- before
SET SESSION sql_mode = '';
CREATE TABLE t (f FLOAT, d DOUBLE, j JSON, g GEOMETRY, z DATETIME, e ENUM('a'), c CHAR(3), b BINARY(3), n DECIMAL(30,3), x BIT(3));
INSERT INTO t VALUES (1.2345678, -0e0, '{"a": 1.0, "b": 1e20}', POINT(1, 2), 0, 'bad', 'a ', 'a', -0.0, 1), (-0e0, 1e-320, CAST(1.50 AS JSON), NULL, '2020-00-00', 'a', '', '', 1, 0);
INSERT INTO t SELECT * FROM t;
-- after
ALTER TABLE t ADD p FLOAT DEFAULT 0.1, ADD q CHAR(3) DEFAULT 'q ', ADD r JSON NOT NULL, ADD s BINARY(2) DEFAULT 'a';
UPDATE t SET x = 7 LIMIT 3;
ALTER TABLE t MODIFY n DECIMAL(40,5), DROP c;
DELETE FROM t WHERE x = 7 LIMIT 2;
