-- title: A cascade works when the parent's row image lacks the referenced columns
-- before
CREATE TABLE p (id INT PRIMARY KEY, a INT NOT NULL, b INT NOT NULL, UNIQUE (a, b));
CREATE TABLE c (id INT PRIMARY KEY, a INT, b INT, FOREIGN KEY (a, b) REFERENCES p (a, b) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES (1, 1, 1), (2, 1, 2), (3, 2, 2);
INSERT INTO c VALUES (1, 1, 1), (2, 1, 2), (3, 2, 2), (4, 1, NULL);
-- after
SET SESSION binlog_row_image = MINIMAL;
DELETE FROM p WHERE id = 1;
UPDATE p SET b = 9 WHERE id = 2;
SET SESSION binlog_row_image = FULL;
