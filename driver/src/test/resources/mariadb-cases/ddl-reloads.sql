-- title: DDL that removes rows, moves partitions or is in Oracle's grammar reloads
-- reloads: allowed
-- before
CREATE TABLE twice (id INT PRIMARY KEY, a INT);
CREATE TABLE parts (id INT PRIMARY KEY) PARTITION BY RANGE (id) (PARTITION p0 VALUES LESS THAN (10), PARTITION p1 VALUES LESS THAN (20));
CREATE TABLE computed (id INT PRIMARY KEY, a INT, b INT AS (a + 1));
CREATE TABLE moved (id INT PRIMARY KEY);
INSERT INTO twice VALUES (1, 1), (2, 1);
INSERT INTO parts VALUES (1), (11);
INSERT INTO computed (id, a) VALUES (1, 1);
INSERT INTO moved VALUES (1);
-- after
ALTER IGNORE TABLE twice ADD UNIQUE (a);
ALTER TABLE parts CONVERT PARTITION p0 TO TABLE split;
ALTER TABLE computed RENAME COLUMN a TO c, ADD u UUID DEFAULT UUID();
RENAME TABLE IF EXISTS never TO twice, moved TO arrived;
SET sql_mode = ORACLE;
CREATE TABLE oracle (id NUMBER(5) PRIMARY KEY, name VARCHAR2(5), born DATE, raw_bytes BLOB);
INSERT INTO oracle VALUES (1, 'a', '2020-01-02 03:04:05', 'b');
ALTER TABLE twice ADD born DATE DEFAULT '2020-01-02 03:04:05';
SET sql_mode = EMPTY_STRING_IS_NULL;
ALTER TABLE arrived ADD s VARCHAR(3) DEFAULT '';
