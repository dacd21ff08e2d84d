-- title: A child keeps its cascades through TRUNCATE, a rebuild and a savepoint
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
-- after
TRUNCATE c;
INSERT INTO c VALUES (1, 1), (2, 2), (3, 3);
CREATE TABLE alike LIKE c;
INSERT INTO alike SELECT * FROM c;
ALTER TABLE c CHANGE p parent INT FIRST;
ALTER TABLE c DROP PRIMARY KEY;
/*!80020 SET SESSION binlog_transaction_compression = ON */;
BEGIN;
DELETE FROM p WHERE id = 1;
SAVEPOINT `a b`;
DELETE FROM p WHERE id = 2;
CREATE TEMPORARY TABLE scratch (id INT);
ROLLBACK TO `A B`;
SET SESSION foreign_key_checks = 0;
DELETE FROM p WHERE id = 3;
COMMIT;
