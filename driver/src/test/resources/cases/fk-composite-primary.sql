-- title: A cascade changes part of a child's primary key, and a delete goes on from there
-- before
CREATE TABLE a (id INT PRIMARY KEY);
CREATE TABLE b (a INT, n INT, PRIMARY KEY (a, n), FOREIGN KEY (a) REFERENCES a (id) ON UPDATE CASCADE ON DELETE CASCADE);
CREATE TABLE c (id INT PRIMARY KEY, n INT, a INT, FOREIGN KEY (a, n) REFERENCES b (a, n) ON DELETE SET NULL);
INSERT INTO a VALUES (1), (2);
INSERT INTO b VALUES (1, 1), (1, 2), (2, 1);
INSERT INTO c VALUES (1, NULL, 2), (2, 1, 2);
-- after
UPDATE a SET id = 3 WHERE id = 1;
DELETE FROM a WHERE id = 2;
