-- title: With foreign_key_checks off, a parent is truncated, widened and swapped under its children
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, CONSTRAINT f FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1), (2, 2), (3, 3), (4, NULL);
-- after
SET SESSION foreign_key_checks = 0;
TRUNCATE p;
INSERT INTO p VALUES (1), (2), (3);
ALTER TABLE c DROP FOREIGN KEY f;
ALTER TABLE p MODIFY id BIGINT;
ALTER TABLE c MODIFY p BIGINT;
ALTER TABLE c ADD CONSTRAINT f FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE;
CREATE TABLE p_new LIKE p;
INSERT INTO p_new SELECT * FROM p;
SET SESSION foreign_key_checks = 1;
DELETE FROM p WHERE id = 1;
SET SESSION foreign_key_checks = 0;
DROP TABLE p;
RENAME TABLE p_new TO p;
SET SESSION foreign_key_checks = 1;
DELETE FROM p WHERE id = 2;
