-- title: A cascade finds children that spell a case-insensitive key differently, and respells them
-- before
CREATE TABLE p (k VARCHAR(9) PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, k VARCHAR(20), FOREIGN KEY (k) REFERENCES p (k) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO p VALUES ('apple'), ('cafe'), ('pear');
INSERT INTO c VALUES (1, 'APPLE'), (2, 'apple'), (3, 'café'), (4, 'Pear');
-- after
DELETE FROM p WHERE k = 'apple';
UPDATE p SET k = 'CAFE' WHERE k = 'cafe';
UPDATE p SET k = 'plum' WHERE k = 'pear';
