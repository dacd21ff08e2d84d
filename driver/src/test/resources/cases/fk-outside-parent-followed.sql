-- title: A parent that is not mirrored cascades without a reload, also after its own DDL
-- before
CREATE TABLE ${other}.p (id INT PRIMARY KEY, note VARCHAR(9));
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES ${other}.p (id) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO ${other}.p VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd');
INSERT INTO c VALUES (1, 1), (2, 2), (3, 3), (4, 4);
-- after
UPDATE ${other}.p SET note = 'x';
DELETE FROM ${other}.p WHERE id = 1;
ALTER TABLE ${other}.p ADD lead_column INT FIRST;
RENAME TABLE ${other}.p TO ${other}.q;
UPDATE ${other}.q SET id = 20 WHERE id = 2;
DELETE FROM ${other}.q WHERE id = 3;
