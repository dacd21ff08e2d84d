-- title: A cascade between ENUM columns goes by position and not by label
-- before
CREATE TABLE p (e ENUM('a','b','c') PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, e ENUM('x','y','z'), FOREIGN KEY (e) REFERENCES p (e) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES ('a'), ('b');
SET foreign_key_checks = 0;
INSERT INTO c VALUES (1, 'x'), (2, 'y');
SET foreign_key_checks = 1;
-- after
DELETE FROM p WHERE e = 'b';
