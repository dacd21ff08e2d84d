-- title: One UPDATE changes a parent's key and its children's rows
-- before
CREATE TABLE p (id INT PRIMARY KEY, v INT);
CREATE TABLE c (id INT PRIMARY KEY, p INT, v INT, FOREIGN KEY (p) REFERENCES p (id) ON UPDATE CASCADE);
INSERT INTO p VALUES (1, 0), (2, 0);
INSERT INTO c VALUES (1, 1, 0), (2, 1, 0), (3, 2, 0);
-- after
UPDATE p STRAIGHT_JOIN c ON c.p = p.id SET p.id = p.id + 10, c.v = c.v + 1;
UPDATE c STRAIGHT_JOIN p ON c.p = p.id SET p.id = p.id + 10, c.v = c.v + 1;
