-- title: An index that only looks like the foreign key's own is replaced in place
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, v INT, KEY fk (p), CONSTRAINT fk FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
INSERT INTO p VALUES (1), (2);
INSERT INTO c VALUES (1, 1, 1), (2, 2, 2);
-- after
CREATE INDEX wider ON c (p, v);
DROP INDEX fk ON c;
DELETE FROM p WHERE id = 1;
