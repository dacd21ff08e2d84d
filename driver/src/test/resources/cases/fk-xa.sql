-- title: Cascades of a prepared XA transaction happen when it commits
-- not on MARIADB: a prepared XA transaction stays with its session
-- needs: 8.0.29
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (p INT, v INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 0), (1, 0), (2, 0), (3, 0);
-- after
XA START '${db}';
DELETE FROM p WHERE id = 1;
UPDATE p SET id = 20 WHERE id = 2;
UPDATE c SET v = 1 WHERE p = 20;
XA END '${db}';
XA PREPARE '${db}';
INSERT INTO p VALUES (400);
XA COMMIT '${db}';
