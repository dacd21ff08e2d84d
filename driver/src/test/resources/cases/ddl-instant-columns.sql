-- title: Columns added and dropped by the INSTANT algorithm arrive in their logical order
-- needs: 8.0.29
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, b VARCHAR(5));
INSERT INTO t VALUES (1, 1, 'x');
ALTER TABLE t ADD c INT DEFAULT 3 FIRST, DROP a, ALGORITHM = INSTANT;
-- after
ALTER TABLE t ADD a CHAR(2) DEFAULT 'n' AFTER c, DROP b, ALGORITHM = INSTANT;
INSERT INTO t (id) VALUES (2);
ALTER TABLE t ALTER a SET DEFAULT 'z', ADD b INT NOT NULL, ALGORITHM = INSTANT;
UPDATE t SET id = id + 10;
