-- title: Accents count in the names of savepoints
-- needs: 11.5
-- before
CREATE TABLE t (id INT PRIMARY KEY);
CREATE TABLE m (id INT) ENGINE = Aria;
-- after
BEGIN;
INSERT INTO t VALUES (1);
SAVEPOINT e;
INSERT INTO t VALUES (2);
SAVEPOINT é;
INSERT INTO m VALUES (3);
INSERT INTO t VALUES (3);
ROLLBACK TO E;
COMMIT;
