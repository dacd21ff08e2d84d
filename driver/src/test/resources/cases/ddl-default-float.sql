-- title: A FLOAT default of more than six digits does not make later changes reload
-- before
CREATE TABLE t (id INT PRIMARY KEY, old FLOAT DEFAULT 1.2345678);
INSERT INTO t (id) VALUES (1), (2);
-- after
ALTER TABLE t ADD f FLOAT NOT NULL DEFAULT 3.14159265;
INSERT INTO t (id) VALUES (3);
ALTER TABLE t ADD g FLOAT DEFAULT 16777215, ALGORITHM=COPY;
INSERT INTO t (id) VALUES (4);
ALTER TABLE t ADD INDEX (f);
ALTER TABLE t ADD h FLOAT DEFAULT 0.123456789, FORCE;
INSERT INTO t (id) VALUES (5);
-- check
SELECT id, old + 0e0 AS a, f + 0e0 AS b, g + 0e0 AS c, h + 0e0 AS d FROM t;
