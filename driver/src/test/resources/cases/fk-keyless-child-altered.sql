-- title: Cascades reach a child with no key after it lost and widened columns
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (p INT, x INT, m DECIMAL(4,1), s VARCHAR(3) CHARSET latin1, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1, 1, 'é'), (1, 2, 1, 'é'), (2, 1, 2, NULL), (3, 1, 3, '');
-- after
ALTER TABLE c DROP x;
UPDATE p SET id = 5 WHERE id = 1;
ALTER TABLE c MODIFY m DECIMAL(25,3), MODIFY s VARCHAR(3) CHARSET utf8mb4, ADD y INT DEFAULT 2 FIRST;
BEGIN;
INSERT INTO c VALUES (1, 2, 2, 'n');
DELETE FROM p WHERE id = 3;
DELETE FROM c WHERE p = 5 LIMIT 1;
UPDATE c SET y = 3 WHERE p = 2 ORDER BY s DESC;
COMMIT;
UPDATE c SET y = y + 1;
