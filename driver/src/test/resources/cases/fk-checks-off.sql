-- title: Nothing cascades while foreign_key_checks is off
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1), (2, 2), (3, 3);
-- after
SET foreign_key_checks = 0;
DELETE FROM p WHERE id = 1;
UPDATE p SET id = 20 WHERE id = 2;
SET foreign_key_checks = 1;
DELETE FROM p WHERE id = 3;
