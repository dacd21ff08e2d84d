-- title: Cascades find children through descending, invisible and shared indexes, and from a parent key with duplicates
-- before
CREATE TABLE p (id INT PRIMARY KEY, a INT, b VARCHAR(9), UNIQUE (a, b));
CREATE TABLE c (id INT PRIMARY KEY, p INT, x TEXT, KEY (p DESC, x(3)), FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
CREATE TABLE d (id INT PRIMARY KEY, p INT, KEY k (p), FOREIGN KEY (p) REFERENCES p (id) ON DELETE SET NULL);
CREATE TABLE e (b VARCHAR(9), a INT, p INT UNIQUE, FOREIGN KEY (a, b) REFERENCES p (a, b) ON UPDATE SET NULL, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
INSERT INTO p VALUES (1, 1, 'x'), (2, 1, NULL), (3, 3, 'z');
INSERT INTO c VALUES (1, 1, 'x'), (2, 2, 'y'), (3, 1, NULL);
INSERT INTO d VALUES (1, 1), (2, 2);
INSERT INTO e VALUES ('X', 1, 3), (NULL, 1, 2), ('z', 3, 1);
-- after
ALTER TABLE d ALTER INDEX k /*!80000 INVISIBLE */ /*M! IGNORED */;
UPDATE p SET a = a + 10 WHERE id < 3;
DELETE FROM p WHERE id = 1;
