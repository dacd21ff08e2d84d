-- title: Outside strict mode a new primary key replaces a NULL
-- reloads: allowed
-- before
CREATE TABLE t (a INT, s VARCHAR(3));
INSERT INTO t VALUES (NULL, NULL), (1, 'x');
-- after
SET sql_mode = '';
ALTER TABLE t ADD PRIMARY KEY (a, s);
UPDATE t SET a = a + 5;
