-- title: A cascade that passes through a table that is not mirrored reaches the mirrored grandchild
-- reloads: allowed
-- before
CREATE TABLE ${other}.a (id INT PRIMARY KEY);
CREATE TABLE ${other}.b (id INT PRIMARY KEY, a INT, FOREIGN KEY (a) REFERENCES ${other}.a (id) ON DELETE CASCADE);
CREATE TABLE c (id INT PRIMARY KEY, b INT, FOREIGN KEY (b) REFERENCES ${other}.b (id) ON DELETE CASCADE);
INSERT INTO ${other}.a VALUES (1), (2);
INSERT INTO ${other}.b VALUES (10, 1), (20, 2);
INSERT INTO c VALUES (1, 10), (2, 20);
-- after
DELETE FROM ${other}.a WHERE id = 1;
