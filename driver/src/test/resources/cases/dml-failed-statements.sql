-- title: Statements that fail or skip rows midway leave what MySQL kept
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE);
CREATE TABLE r (c INT, FOREIGN KEY (c) REFERENCES c (id));
INSERT INTO p VALUES (1), (2), (3), (4);
INSERT INTO c VALUES (1, 1), (2, 2), (3, 2), (4, 3);
INSERT INTO r VALUES (3);
-- after
DELETE IGNORE FROM p WHERE id < 3;
UPDATE IGNORE p SET id = id + 1 ORDER BY id;
INSERT IGNORE INTO c VALUES (7, 99), (8, 2), (2, 2);
