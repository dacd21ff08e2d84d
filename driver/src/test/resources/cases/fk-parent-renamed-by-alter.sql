-- title: Children do not follow a parent that ALTER TABLE copies to a new name with checks off
-- reloads: allowed
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (ID) ON DELETE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1), (2, 2), (3, 3);
-- after
ALTER TABLE p RENAME TO q, RENAME COLUMN id TO k;
DELETE FROM q WHERE k = 1;
SET SESSION foreign_key_checks = 0;
ALTER TABLE q ADD v INT, RENAME TO r, ALGORITHM = COPY;
SET SESSION foreign_key_checks = 1;
DELETE FROM r WHERE k = 2;
