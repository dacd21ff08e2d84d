-- title: DELETE IGNORE cascades only for the rows that no grandchild holds back
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
CREATE TABLE g (c INT, FOREIGN KEY (c) REFERENCES c (id));
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1), (2, 2), (4, 2), (3, 3);
INSERT INTO g VALUES (4);
-- after
DELETE IGNORE FROM p;
