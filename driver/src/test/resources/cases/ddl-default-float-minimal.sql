-- title: A minimal row image gets the FLOAT default that ALTER TABLE left
-- reloads: allowed
-- before
CREATE TABLE t (id INT PRIMARY KEY, f FLOAT DEFAULT 1.2345678);
INSERT INTO t (id) VALUES (1);
-- after
ALTER TABLE t ADD v INT, ALGORITHM=COPY;
SET SESSION binlog_row_image = MINIMAL;
INSERT INTO t (id) VALUES (2);
-- check
SELECT id, f + 0e0 AS f FROM t;
