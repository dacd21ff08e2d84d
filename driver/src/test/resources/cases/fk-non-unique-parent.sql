-- title: A cascade from one of several equal parents takes all their children
-- before
SET @relax = IF(@@version REGEXP '^8\\.0|Maria', 'DO 0', 'SET restrict_fk_on_non_standard_key = OFF');
PREPARE relax FROM @relax;
EXECUTE relax;
CREATE TABLE p (id INT PRIMARY KEY, g INT, KEY (g));
CREATE TABLE c (id INT PRIMARY KEY, g INT, FOREIGN KEY (g) REFERENCES p (g) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES (1, 1), (2, 1), (3, 2), (4, 2), (5, NULL);
INSERT INTO c VALUES (1, 1), (2, 2), (3, NULL);
-- after
DELETE FROM p WHERE id IN (1, 5);
UPDATE p SET g = 9 WHERE id = 3;
