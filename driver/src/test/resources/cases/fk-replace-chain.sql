-- title: REPLACE and upserts cascade through two levels and by a second unique key
-- before
CREATE TABLE p (id INT PRIMARY KEY, code VARCHAR(9) NOT NULL UNIQUE, v INT);
CREATE TABLE c (id INT PRIMARY KEY, code VARCHAR(9), FOREIGN KEY (code) REFERENCES p (code) ON DELETE CASCADE ON UPDATE CASCADE);
CREATE TABLE g (c INT, n INT, FOREIGN KEY (c) REFERENCES c (id) ON DELETE SET NULL);
INSERT INTO p VALUES (1, 'a', 0), (2, 'b', 0), (3, 'c', 0), (4, 'd', 0);
INSERT INTO c VALUES (1, 'a'), (2, 'b'), (3, 'C'), (4, 'd');
INSERT INTO g VALUES (1, 0), (1, 0), (2, 0), (3, 0), (4, 0);
-- after
REPLACE INTO p VALUES (1, 'b', 1);
INSERT INTO p VALUES (3, 'x', 0) ON DUPLICATE KEY UPDATE code = 'e';
REPLACE INTO c VALUES (4, 'd');
UPDATE g SET n = 1 WHERE c IS NULL LIMIT 2;
